import io.github.closureguard.maven.BuildLog

def (verify, accepted) = BuildLog.runs(basedir)

assert verify.errors() == ['main-class non-serializable-capture', 'test-dependency non-serializable-capture']
assert verify.goal('check').contains('0 errors, 0 warnings, 1 allowed')
assert verify.goal('test-check').contains('2 errors, 0 warnings, 1 allowed')
assert !verify.goal('test-check').contains('[WARNING]')

// Once as it is written, and once as it is honoured.
assert accepted.errors() == [] && accepted.linesWith('2 in the baseline').size() == 2
assert new File(basedir, 'closureguard-test-baseline.json').exists()
assert !new File(basedir, 'closureguard-baseline.json').exists()
assert new File(basedir, 'target/closureguard/report.sarif').exists()
assert new File(basedir, 'target/closureguard/test-report.sarif').exists()
