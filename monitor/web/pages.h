#pragma once

#include <string>
#include <string_view>

// Whole HTML pages from the files of pages/, which are built into the program.
namespace kgtrain {

std::string live_page();
std::string trial_page(std::string_view model_json);  // Of `kgtrain serve`.
std::string report_page(std::string_view runs_json);

}  // namespace kgtrain
