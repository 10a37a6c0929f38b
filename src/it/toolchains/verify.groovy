import io.github.closureguard.maven.BuildLog

def (run) = BuildLog.runs(basedir)

// Neither captured class is in JDK 25, which runs Maven.
assert run.errors() == ['only-in-17 non-serializable-capture', 'only-in-8 non-serializable-capture']
assert run.linesWith('missing from the class path') == []
