#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "monitor/web/run_table.h"

namespace kgtrain {

// One HTML page, needing no other file, on the runs in these folders. They may still be running.
std::string make_report(const std::vector<std::filesystem::path>& outputs, const RunTable& table);

}  // namespace kgtrain
