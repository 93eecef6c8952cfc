#include "cluster/activity.h"

#include <utility>

namespace kgtrain {
namespace {

Activity* innermost = nullptr;

}  // namespace

Activity::Activity(const char* name, Kind kind)
    : name_(name), kind_(kind), outer_(std::exchange(innermost, this)), start_(std::chrono::steady_clock::now()) {}

Activity::~Activity() { innermost = outer_; }

}  // namespace kgtrain
