receivers:
  otlp:
    protocols:
      grpc:
        endpoint: 0.0.0.0:4317
      http:
  zipkin:
  hostmetrics:
    scrapers:
      cpu:
      disk:
      memory:
  prometheus/self:
    config:
      scrape_configs:
        - job_name: collector
          scrape_interval: 10s
          static_configs:
            - targets: ["localhost:8888"]

processors:
  batch:
  batch/2:
    timeout: 10s
  memory_limiter:
    check_interval: 1s
    limit_mib: 400
  resource:
    attributes:
      - { key: deployment.environment, value: staging, action: upsert }

exporters:
  debug: # prints each span
  otlphttp/eu.backend:
    endpoint: https://collector.example.test
    headers:
      x-api-key: ${env:API_KEY}

extensions:
  health_check:
  zpages: {}

service:
  extensions: [health_check, zpages]
  pipelines:
    traces:
      receivers: [otlp, zipkin]
      processors: [memory_limiter, batch]
      exporters: [debug, otlphttp/eu.backend]
    metrics/host:
      receivers: [hostmetrics, prometheus/self]
      processors: [resource, batch/2]
      exporters: [debug]
  telemetry:
    logs:
      level: info
