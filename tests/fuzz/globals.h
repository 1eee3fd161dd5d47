// Included before each of the product's files: gathers its globals where process.c can reset them.
#pragma clang section data = "kindred_data" bss = "kindred_bss"
// The product runs on one thread here, so what a thread keeps is reset with the rest.
#define _Thread_local // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
