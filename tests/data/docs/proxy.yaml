# A reverse proxy that spreads requests over its upstreams.

# The least severe message that is logged.
# `error`: Only what needs a person.
# `info`: One line for each request.
# `very_verbose`: Deprecated: Use `info`.
# Type: enum. Valid values: error, info, very_verbose.
#log.level: "info"

# The address that clients connect to.
# A change needs a restart.
# Type: socket address.
#listen: "127.0.0.1:8080"

# The name that the `Via` header gives.
# Required. Type: string. Valid values: between 1 and 64 characters. Example:
#node.name: "example"

# How many threads serve requests.
# `auto`: One for each core.
# Type: enum or integer. Valid values: auto, or any integer.
#workers: "auto"

# Or the `count` form of `workers`:
#workers: 1

# How often a failed request is sent again.
# Type: integer. Valid values: at least 0 and less than 10.
#retries: 3

# The longest pause between two tries.
# Type: duration.
#retries.max.wait: "30s"

# How long a request may take.
# Also written: `timeout.ms`
# Deprecated name: `deadline.ms`
# Type: duration. Valid values: between 1 and 3600000. Default: 300000 (5 minutes).
#request.timeout.ms: 300000

# The largest body that is passed on.
# Type: size.
#body.limit: "32 MiB"

# The encodings that responses may have.
# Type: list of string. Valid values: br, gzip, zstd.
#encodings: ["gzip", "zstd"]

# Deprecated: HTTP/2 replaces it.
# Whether requests are sent without waiting for responses.
# Type: boolean.
#pipelining: false

# The servers that get the requests.
# Type: list of section. Default: `[]`.
#upstreams:
  #-
    # A name or an address.
    # Required in `upstreams.<n>`. Type: string. Example:
    #host: "example"

    # Type: integer. Valid values: at least 1.
    #port: 80

# Limits for single clients, by their names.
# Type: map of section. Default: `{}`.
#client:
  #example:
    # Requests in a second.
    # Required in `client.<name>`. Type: number. Valid values: at least 0.5. Example:
    #rate: 1.0

# The share of requests for each zone.
# Type: map of integer. Valid values: each between 1 and 100. Default: `{}`. Example:
#weights:
  #example: 1

# Where responses are kept.
# `off`: Nothing is kept.
# `disk`: In files.
# `memory`: In the process.
# Type: enum. Valid values: disk, memory, off. Default: `off`.
#cache:
  #type: "off"

# Or the `disk` form of `cache`:
#cache:
  #type: "disk"

  # Only when `cache.type` is `disk`.
  # The folder of the files.
  # Required in `disk`. Type: path. Example:
  #path: "/path/to/example"

  # Only when `cache.type` is `disk`.
  # Type: size.
  #size: "1 GiB"

# Or the `memory` form of `cache`:
#cache:
  #type: "memory"

  # Only when `cache.type` is `memory`.
  # Type: size.
  #size: "64 MiB"

# `tls` (optional): Serves HTTPS in place of HTTP.
#tls:
  # A PEM file with the certificate and its key.
  # Required in `tls`. Type: path. Example:
  #key.file: "/path/to/example"

  # Unlocks the key.
  # Type: string. Default: `[hidden]`. Example:
  #key.pin: "example"

  # The oldest version that is accepted.
  # Type: string. Valid values: 1.2, 1.3.
  #min.version: "1.2"

# Opens the status page.
# Type: string. Default: `[hidden]`. Example:
#admin.token: "example"

# Where access is logged.
# Type: string. Default: `postgres://[hidden]@db/log`. Example:
#audit.url: "example"
