import io.github.closureguard.maven.BuildLog

def (siblingFolder, siblingJar, baseline, accepted) = BuildLog.runs(basedir)

assert siblingFolder.errors() == ['not-leaked non-serializable-capture']

assert siblingJar.errors() == ['not-leaked', 'replaced', 'second-path'].collect { it + ' non-serializable-capture' }
assert siblingJar.finding('not-leaked').contains('JavaRDD.map')
assert siblingJar.finding('second-path').contains('java.net.Socket')
assert siblingJar.linesWith('shop.Misspelt').size() == 1
assert siblingJar.linesWith('shop.Retired') == []
// The parent has no classes, and neither the empty module nor the one with only resources is an error.
assert siblingJar.linesWith('closureguard: ').size() == 7
assert siblingJar.linesWith('Failed to execute goal').size() == 3

assert baseline.linesWith('1 in the baseline').size() == 3
assert accepted.errors() == []
assert new File(basedir, 'billing/closureguard-baseline.json').text.contains('shop.Lexicon')
assert !new File(basedir, 'export/closureguard-baseline.json').text.contains('shop.Lexicon')
