#include "script/source.h"
namespace gs::script {
Source read_source(std::string_view bytes) { return {.text = std::string(bytes), .code = std::string(bytes)}; }
}
