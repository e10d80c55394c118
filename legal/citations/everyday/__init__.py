"""Citations as people, courts and the 国税庁 write them."""
