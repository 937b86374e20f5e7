# Installs what YARP's tools look for. The program itself is installed with pip.
cmake_minimum_required(VERSION 3.19)
project(emotion-module LANGUAGES NONE)

set(CMAKE_INSTALL_LIBDIR lib CACHE PATH "Unused, but GNUInstallDirs warns without it")
# Asked for by number, YARP's package would refuse every other major version.
find_package(YARP REQUIRED)
if(YARP_VERSION VERSION_LESS 3.8)
  message(FATAL_ERROR "YARP 3.8 or later is needed, and ${YARP_VERSION} was found")
endif()
yarp_configure_external_installation(emotion-module)

file(GLOB context CONFIGURE_DEPENDS app/conf/*.ini app/conf/*.yaml)
file(GLOB applications CONFIGURE_DEPENDS app/scripts/*.xml)
file(GLOB manifests CONFIGURE_DEPENDS app/modules/*.xml)

yarp_install(FILES ${context} DESTINATION ${EMOTION-MODULE_CONTEXTS_INSTALL_DIR}/emotionModule)
yarp_install(FILES ${applications} DESTINATION ${EMOTION-MODULE_APPLICATIONS_INSTALL_DIR})
yarp_install(FILES ${manifests} DESTINATION ${EMOTION-MODULE_MODULES_INSTALL_DIR})
