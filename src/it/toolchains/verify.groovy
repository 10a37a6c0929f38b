import io.github.closureguard.maven.BuildLog

def (eachModule, aggregated) = BuildLog.runs(basedir)

// Neither captured class is in JDK 25, which runs Maven.
for (run in [eachModule, aggregated]) {
    assert run.errors() == ['only-in-17 non-serializable-capture', 'only-in-8 non-serializable-capture']
    assert run.linesWith('missing from the class path') == []
}
