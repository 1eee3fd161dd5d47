#include "base/threads.h"

#include "base/cgroup.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

extern char **environ;

// Two libraries have idle threads spin on cores that the other stages of a pipe need: libgomp for
// milliseconds after every loop, and OpenBLAS for a tenth of a second as it loads. Both can be told
// otherwise only through getenv(), and ask before any code of ours could call setenv(). So this
// stands in for the C library's, and adds two defaults. 1000 spins take as long as being woken.
char *getenv(const char *name)
{
    size_t length = strlen(name);
    for (char **entry = environ; entry && *entry; entry++)
        if (strncmp(*entry, name, length) == 0 && (*entry)[length] == '=')
            return *entry + length + 1;
    if (strcmp(name, "GOMP_SPINCOUNT") == 0 && !getenv("OMP_WAIT_POLICY"))
        return "1000";
    return strcmp(name, "OPENBLAS_NUM_THREADS") == 0 ? "1" : NULL;
}

void use_threads(size_t count)
{
    setenv("OMP_WAIT_POLICY", "passive", 0); // for LLVM's OpenMP, which asks at its first call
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
