new File(basedir, 'conflicted.json').text = ['<' * 7 + ' ours', '{}', '=' * 7, '{}', '>' * 7 + ' theirs'].join('\n')
return true
