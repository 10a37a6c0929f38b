import io.github.closureguard.maven.BuildLog

def (verify) = BuildLog.runs(basedir)

assert verify.errors() == ['java', 'kotlin', 'scala'].collect { it + ' non-serializable-capture' }
