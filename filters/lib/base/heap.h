// Binary heaps in arrays that the caller owns. A macro, so that entries keep their type and the
// comparison is inlined.
#pragma once

#include <stddef.h>

// DEFINE_HEAP(name, Type, is_above) defines these, for heaps whose root is above all other entries
// by `bool is_above(Type a, Type b)`. To keep the best few of many, put the worst on top.
//
//   name_push(heap, count, entry)          adds an entry to the `count` that are there
//   name_replace_root(heap, count, entry)  to pop, pass the last entry and a count one lower
//   name_sort(heap, count)                 turns the heap into a list that ends with its root

// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses
#define DEFINE_HEAP(name, Type, is_above)                                                          \
    __attribute__((unused)) static inline void name##_push(Type *heap, size_t count, Type entry)   \
    {                                                                                              \
        size_t at = count;                                                                         \
        for (; at > 0 && is_above(entry, heap[(at - 1) / 2]); at = (at - 1) / 2)                   \
            heap[at] = heap[(at - 1) / 2];                                                         \
        heap[at] = entry;                                                                          \
    }                                                                                              \
                                                                                                   \
    static inline void name##_replace_root(Type *heap, size_t count, Type entry)                   \
    {                                                                                              \
        size_t at = 0;                                                                             \
        for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {                    \
            if (child + 1 < count)                                                                 \
                child += is_above(heap[child + 1], heap[child]);                                   \
            if (!is_above(heap[child], entry))                                                     \
                break;                                                                             \
            heap[at] = heap[child];                                                                \
        }                                                                                          \
        heap[at] = entry;                                                                          \
    }                                                                                              \
                                                                                                   \
    __attribute__((unused)) static inline void name##_sort(Type *heap, size_t count)               \
    {                                                                                              \
        for (; count > 1; count--) {                                                               \
            Type root = heap[0];                                                                   \
            name##_replace_root(heap, count - 1, heap[count - 1]);                                 \
            heap[count - 1] = root;                                                                \
        }                                                                                          \
    }
// NOLINTEND(bugprone-macro-parentheses)
