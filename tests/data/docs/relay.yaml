# Filters events and passes them on.

# How many events are handled at once.
# Type: integer. Default: one for each core. Example:
#workers: 1

# The name that events are signed with.
# Since 1.2.
# Type: string. Example:
#node: "edge-1"

# A program that runs at the start.
# A project's files cannot set it.
# Type: string. Example:
#hook: "example"

# The width and the height of the status window.
# Type: list of 2 × integer.
#window: [80, 24]

# Type: list of string.
#zones: ["a", "b"]

# Limits by tenant and by topic.
# Type: map of map of integer. Default: `{}`. Example:
#limits:
  #example:
    #example: 1

# `db`: The store of undelivered events.
db:
  # Type: string.
  #host: "localhost"

  # `db.timeout`: How long a query may take.
  timeout:
    # A single value for `db.timeout` sets this key.
    # Type: duration.
    #period: "30s"

    # Type: integer.
    #tries: 3

# How events are packed.
# `zstd`: With a level.
# Type: enum. Valid values: plain, or a table with one of the keys gzip, zstd. Default:
# `{"zstd": 3}`. Example:
#codec: "plain"

# Or the `zstd` form of `codec`:
#codec:
  # Only when `codec` is `zstd`.
  # Type: integer.
  #zstd: 3

# Or the `gzip` form of `codec`:
#codec:
  #gzip:
    # Only when `codec` is `gzip`.
    # Type: integer. Valid values: between 1 and 9.
    #level: 6

# Where events go.
# Type: enum. Valid values: console, file, socket. Default: `console`.
#output:
  #kind: "console"

# Or the `file` form of `output`:
#output:
  #kind: "file"

  # Only when `output.kind` is `file`.
  # Required in `file`. Type: string. Example:
  #with: "example"

# Or the `socket` form of `output`:
#output:
  #kind: "socket"

  #with:
    # Only when `output.kind` is `socket`.
    # Required in `socket`. Type: string. Example:
    #host: "example"

    # Only when `output.kind` is `socket`.
    # Type: integer.
    #port: 514

# Which events pass.
# Type: enum. Valid values: a table with one of the keys all, contains, not.
#filter:
  # Only when `filter` is `contains`.
  # Required in `contains`. Type: string. Example:
  #contains: "example"

# Or the `all` form of `filter`:
#filter:
  # Only when `filter` is `all`.
  # Required in `all`. Type: list of enum.
  # `filter.all.<n>` has the same keys as `filter`.
  #all: []

# Or the `not` form of `filter`:
# `filter.not` has the same keys as `filter`.

# The topics, as a tree.
# Type: list of section. Default: `[]`.
#topics:
  #-
    # Required in `topics.<n>`. Type: string. Example:
    #name: "example"

    # Type: list of section. Default: `[]`.
    # `topics.<n>.children.<n>` has the same keys as `topics.<n>`.
    #children: []

# Where the rules come from.
# Type: list of string or section. Example:
#rules: ["example"]

# Or the `remote` form of `rules`:
#rules:
  # Only in the `remote` form.
  # Required in `remote`. Type: string. Example:
  #host: "example"

  # Only in the `remote` form.
  # Type: boolean.
  #verify: false

# Or the `local` form of `rules`:
#rules:
  # Only in the `local` form.
  # Required in `local`. Type: string. Example:
  #folder: "example"

# It is passed on as it is.
# Type: any. Example:
#extra: "example"
