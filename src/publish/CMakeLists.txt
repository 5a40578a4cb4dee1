find_package(Freetype REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET GLOBAL cairo cairo-ft)

gatherscope_layer(publish USES scene lesson PRIVATE PkgConfig::cairo Freetype::Freetype)
