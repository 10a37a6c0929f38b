import io.github.closureguard.maven.BuildLog

def (failing, accepted) = BuildLog.runs(basedir)

// Nashorn is in JDK 11, and not in the toolchain's JDK, which only runs the analysis.
assert failing.errors() == ['only-in-11 non-serializable-capture']
assert failing.text().contains('The closure check failed with 1 error')
assert new File(basedir, 'target/closureguard/report.sarif').exists()

assert accepted.goal('baseline').contains('Wrote')
assert accepted.linesWith('0 errors, 0 warnings, 0 allowed, 1 in the baseline').size() == 2
