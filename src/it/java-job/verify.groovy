import io.github.closureguard.maven.BuildLog

def (verify, explain, help) = BuildLog.runs(basedir)

assert verify.errors() == ['holds-socket non-serializable-capture']
assert verify.warnings() == []
def finding = verify.finding('holds-socket')
assert finding.contains('JavaRDD.map') && finding.contains('java.net.Socket') && finding.contains('Fix: ')
assert verify.text() =~ /closureguard: 2 classes read, 3 closures found, 2 shipped, 1 error, .*not analysed: nothing/
// IntelliJ makes a problem of each error line that names a position in a Java file.
assert verify.linesWith('.java:').size() == 1

def results = new groovy.json.JsonSlurper().parse(new File(basedir, 'target/closureguard/report.sarif')).runs[0].results
assert results*.ruleId == ['non-serializable-capture']
def uri = results[0].locations[0].physicalLocation.artifactLocation.uri
assert uri.endsWith('src/main/java/shop/Orders.java') && !uri.startsWith('/') && !uri.startsWith('file:')
assert !results[0].partialFingerprints.isEmpty()

assert explain.errors() == verify.errors()
assert explain.goal('explain').contains('Orders.audited') && explain.goal('explain').contains('java.net.Socket')
assert !explain.goal('explain').contains('Orders.copied')
assert new File(basedir, 'target/closureguard/report.html').getText('UTF-8').contains('java.net.Socket')

assert help.errors() == []
['check', 'test-check', 'explain', 'report', 'baseline', 'test-baseline'].each {
    assert help.goal('help').contains("closureguard:$it\n")
}
assert help.goal('help').contains('allowedCaptures')
