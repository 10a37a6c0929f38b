import io.github.closureguard.maven.BuildLog

def (complete, withoutDriverOnJava11) = BuildLog.runs(basedir)

assert complete.errors() == ['runtime-dependency non-serializable-capture', 'versioned-class non-serializable-capture']
assert complete.linesWith('missing from the class path') == []

assert withoutDriverOnJava11.errors() == [] && withoutDriverOnJava11.warnings() == []
def missing = withoutDriverOnJava11.linesWith('missing from the class path')
assert missing.size() == 1 && missing[0].contains('driver.Link')
