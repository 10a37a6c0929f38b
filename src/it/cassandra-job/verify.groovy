import io.github.closureguard.maven.BuildLog

def (correct, faulty) = BuildLog.runs(basedir)

assert correct.errors() == [] && correct.warnings() == []
// Also a warning that has no line of the job's to point at.
assert !correct.goal('check').contains('[WARNING]')

assert faulty.errors() == ['holds-connection non-serializable-capture']
assert faulty.warnings() == []
assert faulty.finding('holds-connection').contains('java.sql.Connection')
