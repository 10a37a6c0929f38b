import io.github.closureguard.maven.BuildLog

def (scala211, scala212, baselineOn211, scala213) = BuildLog.runs(basedir)

[scala211, scala212].each { run ->
    assert run.errors() == [
        'uses-ledger non-serializable-capture',
        'with-sink whole-instance-capture',
        'without-sink whole-instance-capture']
    assert run.warnings() == []
    assert run.finding('uses-ledger').contains('Ledger')
    ['with-sink', 'without-sink'].each {
        assert run.finding(it) =~ /\bv\b/ && run.finding(it).contains('huge')
    }
    assert !run.goal('check').contains('$anonfun')
}

assert baselineOn211.text().contains('3 in the baseline')
assert scala213.errors() == []
assert scala213.text().contains('3 in the baseline')
