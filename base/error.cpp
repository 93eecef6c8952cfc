#include "base/error.h"

#include <cerrno>
#include <system_error>

namespace kgtrain {
namespace {

std::string remedy_for(int error_number) {
  switch (error_number) {
    case ENOENT:
      return "check the path";
    case ENOSPC:
    case EDQUOT:
      return "free some space or choose another folder, then run the same command";
    case EACCES:
    case EPERM:
    case EROFS:
      return "check the permissions or choose another folder";
    default:
      return "";
  }
}

}  // namespace

std::string describe(const Problem& problem) {
  std::string text = problem.where.file.string();
  if (problem.where.line > 0) text += ":" + std::to_string(problem.where.line);
  if (!text.empty()) text += ": ";
  text += problem.cause;
  if (!problem.remedy.empty()) text += "; " + problem.remedy;
  return text;
}

Problem system_problem(const std::filesystem::path& file, const std::string& action) {
  const int error_number = errno;
  return {.where = {file},
          .cause = "cannot " + action + ": " + std::generic_category().message(error_number),
          .remedy = remedy_for(error_number)};
}

}  // namespace kgtrain
