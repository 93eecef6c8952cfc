#pragma once

#include <functional>
#include <string>

#include "base/error.h"

namespace kgtrain {

class Group;

// Starts MPI, runs `body` on this rank and returns the process's exit code, the same on every rank.
// A process started alone is a world of one. An exception on any rank ends them all and is printed once.
int run_job(const std::function<ExitCode(Group& world)>& body);

// The same for a command that is no job: without MPI, whose start-up changes the environment.
int run_alone(const std::function<ExitCode()>& body);

std::string host_name();

}  // namespace kgtrain
