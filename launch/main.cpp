#include "launch/command_line.h"
#include "trainer/tasks.h"

int main(int argc, char** argv) { return kgtrain::run_command_line(argc, argv, kgtrain::make_stage); }
