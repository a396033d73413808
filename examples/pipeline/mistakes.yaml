components:
  archive:
    plugin: zip
  shorten:
    plugin: truncate
    max_chars: 0
  shout:
    plugin: replace
    form: ERROR
