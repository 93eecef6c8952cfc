#pragma once

#include <string>
#include <string_view>

// Whole HTML pages from the files of pages/, which are built into the program.
namespace kgtrain {

std::string live_page();
std::string report_page(std::string_view runs_json);

}  // namespace kgtrain
