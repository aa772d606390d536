/* The baseline: the usual bitmask search, with the first row halved by mirror symmetry. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t search(uint32_t columns, uint32_t left, uint32_t right) {
    if (!columns) return 1;
    uint64_t found = 0;
    for (uint32_t options = columns & ~(left | right); options; options &= options - 1) {
        uint32_t bit = options & -options;
        found += search(columns ^ bit, (left | bit) << 1, (right | bit) >> 1);
    }
    return found;
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    int size = atoi(argv[1]);
    uint32_t columns = (1u << size) - 1;
    uint64_t found = 0;
    for (int x = 0; 2 * x < size; x++) {
        uint32_t bit = 1u << x;
        found += (2 * x + 1 == size ? 1 : 2) * search(columns ^ bit, bit << 1, bit >> 1);
    }
    printf("%llu\n", (unsigned long long)found);
    return 0;
}
