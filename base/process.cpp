#include "base/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <memory>

#include "base/error.h"
#include "base/files.h"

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

std::optional<std::string> program_output(std::vector<std::string> arguments, const std::string& remedy) {
  const int descriptor = ::memfd_create("output", 0);
  if (descriptor < 0) throw Error(errno_details({}, "keep the output of " + arguments.front()));
  const auto close = [](const int* open) { ::close(*open); };
  const std::unique_ptr<const int, decltype(close)> closer(&descriptor, close);
  const std::filesystem::path file = "/proc/self/fd/" + std::to_string(descriptor);
  if (!run_program(std::move(arguments), remedy, file)) return std::nullopt;
  return read_file(file);
}

}  // namespace kgtrain
