import io.github.closureguard.maven.BuildLog

def (preview, fixing, afterwards) = BuildLog.runs(basedir)

assert preview.text().contains('would fix 2 findings in 2 files; 1 remains')
assert preview.linesWith('[INFO] +++ b/').size() == 2
def diff = new File(basedir, 'target/closureguard/fix.diff').getText('ISO-8859-1')
assert diff =~ /(?m)^-.*println\(percent\).*caf\u00e9$/ && diff =~ /(?m)^\+ +val \w+ = (this\.)?rate$/

// The preview has changed nothing, and the error that remains in the first module does not stop the others.
assert fixing.text().contains('fixed 2 findings in 2 files; 1 remains')
assert fixing.errors() == ['by-hand non-serializable-capture']
assert fixing.text().contains('Errors remain in 1 of 4 modules: by-hand')
assert new File(basedir, 'in-java/jobs/shop/Tax.java').getText('ISO-8859-1').contains('// caf\u00e9\n')

assert afterwards.errors() == ['by-hand non-serializable-capture']
assert ['in-java', 'in-scala'].every { afterwards.modules()[it].contains('1 shipped, 0 errors, 0 warnings') }
