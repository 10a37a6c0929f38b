// A byte that is not UTF-8, close enough to the edit to be in its diff.
def source = new File(basedir, 'in-java/jobs/shop/Tax.java')
source.write(source.text.replace('// tax', '// caf\u00e9'), 'ISO-8859-1')
