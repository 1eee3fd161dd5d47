// Included before a filter's source, with FILTER set to its name: offers its main to commands.c.
#include "commands.h"

#define main filter_main
static Main filter_main;

__attribute__((constructor)) static void offer(void)
{
    offer_filter(FILTER, filter_main);
}
