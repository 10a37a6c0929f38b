def module = new File(basedir, 'damaged classes')
def resources = new File(module, 'src/main/resources/shop')
resources.mkdirs()
new File(resources, 'Empty.class').bytes = new byte[0]
new File(resources, 'Truncated.class').bytes = Object.getResourceAsStream('Object.class').readNBytes(100)
new File(module, 'broken.jar').text = 'not a zip file'
return true
