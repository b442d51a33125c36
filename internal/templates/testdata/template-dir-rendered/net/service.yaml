selector: shop
