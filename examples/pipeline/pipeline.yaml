components:
  quiet:
    plugin: discard
    when:
      any:
        - length: [0, 0]
        - all:
            - contains: DEBUG
            - not: { contains: disk }
  shout:
    plugin: replace
    order: 1
    from: ERROR
    to: "!!!"
  shorten:
    plugin: truncate
    order: 2
    max_chars: 40
