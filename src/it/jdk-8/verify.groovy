import io.github.closureguard.maven.BuildLog

def (skipped, noJvm, oldJvm, forked, fixing) = BuildLog.runs(basedir)

assert skipped.linesWith('closureguard: skipped').size() == 3
assert skipped.text().contains('closureguard:aggregate')

assert noJvm.linesWith('-Dclosureguard.jvm').size() == 1
assert noJvm.text().contains('Maven runs on Java 8')
assert oldJvm.linesWith('It is Java 11. Set -Dclosureguard.jvm').size() == 1

// CORBA is in JDK 8, and not in the JDK that runs the analysis.
assert forked.errors() == ['from-sibling', 'holds-outer', 'only-in-8'].collect { it + ' non-serializable-capture' }
assert forked.linesWith('missing from the class path') == []
assert forked.text().contains('failed in 2 of 3 modules: jobs, nightly')
assert new File(basedir, 'jobs/target/classes/shop/Pricing$$anonfun$discounted$1.class').exists()
assert new File(basedir, 'target/closureguard/aggregate/report.html').text.contains('+++ b/')

assert fixing.modules().jobs.contains('would fix 1 finding in 1 file')
assert fixing.text() =~ /\[INFO] \+ +val \w+ = (this\.)?rate/

assert [skipped, noJvm, oldJvm, forked].every { !it.text().contains('at io.github.closureguard') }
