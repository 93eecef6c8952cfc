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

std::string describe(const ErrorDetails& details) {
  std::string text = details.where.file.string();
  if (details.where.line > 0) text += ":" + std::to_string(details.where.line);
  if (!text.empty()) text += ": ";
  text += details.cause;
  if (!details.remedy.empty()) text += "; " + details.remedy;
  return text;
}

ErrorDetails errno_details(const std::filesystem::path& file, const std::string& action) {
  const int error_number = errno;
  return {.where = {file},
          .cause = "cannot " + action + ": " + std::generic_category().message(error_number),
          .remedy = remedy_for(error_number)};
}

}  // namespace kgtrain
