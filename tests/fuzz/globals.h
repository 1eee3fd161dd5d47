// Included before each of the product's files: gathers its globals where process.c can reset them.
#pragma clang section data = "kindred_data" bss = "kindred_bss"
