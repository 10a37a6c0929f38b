import io.github.closureguard.maven.BuildLog

def (notCompiled, compiled, brokenJar) = BuildLog.runs(basedir)

assert notCompiled.text().contains('Compile first: mvn compile closureguard:check')

assert compiled.errors() == ['beside-damage non-serializable-capture', 'in-dependency non-serializable-capture']
assert compiled.linesWith('Cannot read').size() == 2
assert compiled.text().contains('Empty.class') && compiled.text().contains('Truncated.class')
def failures = compiled.linesWith('Failed to execute goal')
assert failures.size() == 3
assert failures[0].contains('2 unreadable inputs')
assert failures[1] =~ /grid\.model\D+2\b/ && failures[1].contains('snik')
assert failures[2].contains('blended') && failures[2].contains('combine.children="append"')
assert new File(basedir, 'damaged classes/target/closureguard/report.sarif').text.contains('damaged%20classes')

// What the broken jar holds is unknown, and so no finding.
assert brokenJar.errors() == ['beside-damage non-serializable-capture']
assert brokenJar.linesWith('[WARNING] Cannot read').findAll { it.contains('broken.jar') }.size() == 1

assert [notCompiled, compiled, brokenJar].every { !it.text().contains('at io.github.closureguard') }
