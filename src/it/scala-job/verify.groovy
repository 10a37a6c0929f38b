import io.github.closureguard.maven.BuildLog

def (verify) = BuildLog.runs(basedir)

assert verify.errors() == ['inlined non-serializable-capture', 'other-folder non-serializable-capture']
assert verify.finding('other-folder').contains('shop.pricing.Rates')
assert verify.text().contains('0 warnings, 2 allowed')
