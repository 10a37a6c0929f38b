import io.github.closureguard.maven.BuildLog

def (verify) = BuildLog.runs(basedir)

assert verify.errors() == [
    'inlined non-serializable-capture',
    'inside-let non-serializable-capture',
    'other-folder non-serializable-capture']
assert verify.text().contains('0 warnings, 1 allowed')
// IntelliJ makes a problem of each error line that names a position in a Kotlin file.
assert verify.linesWith('.kt:').size() == 3
