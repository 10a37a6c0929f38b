import io.github.closureguard.maven.BuildLog

def (checking, offline, accepted) = BuildLog.runs(basedir)

// fix could edit this finding.
assert checking.errors() == ['tax non-serializable-capture']
assert offline.linesWith('[WARNING] The report shows no diffs').size() == 1
assert offline.linesWith('report.html').size() == 1

// A report with nothing to edit does not ask for the parsers.
assert accepted.linesWith('1 in the baseline').size() == 2
assert accepted.linesWith('no diffs') == []

def jars = []
new File(basedir, 'own').eachFileRecurse { if (it.name.endsWith('.jar')) jars << it.name }
assert jars.any { it.startsWith('closureguard-maven-plugin') }
// The compiler plugin has a JavaParser of its own, so the offline run shows that this one is not there.
assert offline.text() =~ /javaparser-core\S+ \(absent\)/
assert jars.findAll { it =~ /scala|_2\.13|java-diff-utils/ } == []
