#include "base/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>

#include "base/error.h"

namespace kgtrain {

bool run_program(std::vector<std::string> arguments, const std::string& remedy,
                 const std::filesystem::path& output) {
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  if (!output.empty())
    ::posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                       0600);
  pid_t child = 0;
  const int failure = ::posix_spawnp(&child, pointers.front(), &actions, nullptr, pointers.data(), environ);
  ::posix_spawn_file_actions_destroy(&actions);
  errno = failure;
  if (failure != 0)
    throw InputError({.cause = errno_details({}, "run " + arguments.front()).cause, .remedy = remedy});
  int status = 0;
  return ::waitpid(child, &status, 0) == child && status == 0;
}

}  // namespace kgtrain
