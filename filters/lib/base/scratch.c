#include "base/scratch.h"

#include "base/messages.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

const char *scratch_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

int scratch_file(void)
{
    char *path = format_string("%s/kindred-XXXXXX", scratch_folder());
    int file = mkstemp(path);
    if (file >= 0 && (unlink(path) != 0 || fcntl(file, F_SETFD, FD_CLOEXEC) != 0))
        file = -1;
    free(path);
    return file;
}

int memory_file(void)
{
#ifdef MFD_CLOEXEC
    int file = memfd_create(program_name, MFD_CLOEXEC);
#else
    int file = scratch_file();
#endif
    if (file < 0)
        fail("cannot make a temporary file: %s", strerror(errno));
    return file;
}
