#include "base/threads.h"

#include <omp.h>

size_t thread_count(void)
{
    return (size_t)omp_get_max_threads();
}

size_t thread_index(void)
{
    return (size_t)omp_get_thread_num();
}

void turn_await(Turns *turns, size_t task)
{
    pthread_mutex_lock(&turns->lock);
    while (turns->current != task)
        pthread_cond_wait(&turns->changed, &turns->lock);
    pthread_mutex_unlock(&turns->lock);
}

void turn_pass(Turns *turns)
{
    pthread_mutex_lock(&turns->lock);
    turns->current++;
    pthread_mutex_unlock(&turns->lock);
    pthread_cond_broadcast(&turns->changed);
}
