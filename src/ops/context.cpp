#include "ops/context.h"
