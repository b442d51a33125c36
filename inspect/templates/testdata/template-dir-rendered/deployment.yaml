name: shop
replicas: 5
