#include "base/threads.h"

#include "base/cgroup.h"

#include <omp.h>
#include <stdlib.h>

void use_threads(size_t count)
{
    // OpenMP counts the cores that the process may run on, but not how much of their time it gets.
    double quota = count || getenv("OMP_NUM_THREADS") ? 0 : cgroup_cores("");
    if (quota > 0 && quota < (double)thread_count())
        count = (size_t)quota + ((double)(size_t)quota < quota);
    if (count)
        omp_set_num_threads((int)count);
}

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
