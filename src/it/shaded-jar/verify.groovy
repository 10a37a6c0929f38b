import io.github.closureguard.maven.BuildLog

def (verify) = BuildLog.runs(basedir)

// The compiled classes pass, or the jar would not have been made.
assert verify.errors() == ['relocated-parameter not-deserializable']

def run = { path ->
    def java = new File(System.getProperty('java.home'), 'bin/java').path
    [java, '-cp', new File(basedir, path).path, 'shop.Prices'].execute().text.trim()
}
assert run('target/classes') == 'arrives arrives'
assert run('target/shaded-jar-1.jar') == 'breaks arrives'
