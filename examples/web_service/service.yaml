# Production: TLS, and uploads in a bucket. The password is mounted as secrets/database-password.
listen: 0.0.0.0:8443

tls:
  certificate: tls/chain.pem
  key: tls/key.pem

database:
  url: postgres://db.example.com:5432/shop
  pool_size: 50

upstreams:
  - route: /catalogue
    url: https://catalogue.example.com
  - route: /payments
    url: https://payments.example.com
    timeout: 30s

storage:
  type: bucket
  name: shop-uploads
  region: ${env:REGION:-eu-north-1}

headers:
  Strict-Transport-Security: max-age=31536000
