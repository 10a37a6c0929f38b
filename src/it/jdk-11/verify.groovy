import io.github.closureguard.maven.BuildLog

def (failing, accepted, aggregated, unstarted) = BuildLog.runs(basedir)

// Nashorn is in JDK 11, and not in the toolchain's JDK, which only runs the analysis.
assert failing.errors() == ['only-in-11 non-serializable-capture']
assert failing.text().contains('The closure check failed with 1 error')
assert new File(basedir, 'target/closureguard/report.sarif').exists()

assert accepted.goal('baseline').contains('Wrote')
assert accepted.linesWith('0 errors, 0 warnings, 0 allowed, 1 in the baseline').size() == 2

// A JDK's folder does for its executable, and a run that cannot start leaves no report of the one before.
assert aggregated.linesWith('Wrote').size() == 3
assert unstarted.linesWith('Set -Dclosureguard.jvm').size() == 1
assert new File(basedir, 'target/closureguard/aggregate').list().toList() == []
