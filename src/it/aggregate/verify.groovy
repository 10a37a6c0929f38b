import groovy.json.JsonSlurper
import io.github.closureguard.maven.BuildLog

def (notCompiled, some, all) = BuildLog.runs(basedir)
def reports = new File(basedir, 'target/closureguard/aggregate')

assert notCompiled.text().contains('Compile first: mvn compile closureguard:aggregate')

// The sink is in a sibling, and the severity in the module's execution. The root is left out, and still gets the reports.
assert some.errors() == []
assert some.warnings() == ['export non-serializable-capture']
assert some.modules().keySet() == ['common', 'legacy', 'export'] as Set
assert some.linesWith("Wrote $reports").size() == 3

// The bound checks stand aside, or billing would stop the build.
assert all.errors() == ['billing non-serializable-capture', 'standalone non-serializable-capture']
assert all.warnings() == ['export non-serializable-capture']
def modules = all.modules()
assert modules.size() == 8
assert modules.aggregate == 'INFO no classes to check'
assert modules.common =~ /^INFO 1 class read.* 0 errors/
assert modules.billing =~ /^ERROR .* 1 error/
assert modules.export =~ /^INFO .* 0 errors, 1 warning/
assert modules.legacy == 'INFO skipped' && modules.unbound == 'INFO skipped'
assert modules.misspelt =~ /^ERROR .* 1 unreadable input/
def (failure, another) = all.linesWith('Failed to execute goal')
assert failure.contains('failed in 3 of 8 modules: billing, misspelt, standalone') && another == null

['report.html', 'report.sarif', 'gl-code-quality-report.json'].each { name ->
    def report = new File(reports, name).text
    assert ['Billing.java', 'Export.java', 'Standalone.java', 'lost-sate'].every { report.contains(it) }, name
    assert !report.contains('Legacy.java'), name
}
def issues = new JsonSlurper().parse(new File(reports, 'gl-code-quality-report.json'))
assert issues*.fingerprint.toSet().size() == issues.size()
