#pragma once

#include "pipeline/run_config.h"

namespace kgtrain {

// The whole program. Returns its exit code.
int run_command_line(int argc, char** argv, const StageFactory& make);

}  // namespace kgtrain
