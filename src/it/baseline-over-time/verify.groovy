import io.github.closureguard.maven.BuildLog

def (original, moved, repeated, fixed, conflicted) = BuildLog.runs(basedir)

assert original.text().contains('1 in the baseline')
assert moved.errors() == [] && moved.text().contains('1 in the baseline')
assert repeated.errors() == ['push non-serializable-capture']
assert fixed.linesWith('Stale baseline entry').size() == 1
// No check has rewritten it.
assert new File(basedir, 'closureguard-baseline.json').text.contains('java.net.Socket')

assert conflicted.linesWith('Failed to execute goal')[0].contains('conflicted.json')
assert new File(basedir, 'conflicted.json').text.startsWith('<' * 7 + ' ours')
