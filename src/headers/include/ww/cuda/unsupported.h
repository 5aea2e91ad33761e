// Real API that Warpwalk cannot run. It is declared so that a use says so, instead of "unknown name".
#pragma once

[[ww::unsupported("building or editing a graph node by node (stream capture works)")]] extern cudaError_t cudaGraphCreate(...),
    cudaGraphAddKernelNode(...), cudaGraphAddMemcpyNode(...), cudaGraphAddMemsetNode(...), cudaGraphAddHostNode(...),
    cudaGraphAddEmptyNode(...), cudaGraphAddDependencies(...), cudaGraphClone(...), cudaGraphExecUpdate(...),
    cudaGraphExecKernelNodeSetParams(...), cudaGraphDebugDotPrint(...), cudaGraphNodeGetType(...);
[[ww::unsupported("building a graph node by node (stream capture works)")]] typedef int cudaKernelNodeParams, cudaMemsetParams, cudaHostNodeParams;
[[ww::unsupported("memory pools (cudaMallocAsync works)")]] extern cudaError_t cudaDeviceGetDefaultMemPool(...), cudaMemPoolCreate(...),
    cudaMemPoolSetAttribute(...), cudaMallocFromPoolAsync(...);
[[ww::unsupported("memory pools (cudaMallocAsync works)")]] typedef int cudaMemPool_t, cudaMemPoolProps;
[[ww::unsupported("sharing between processes")]] typedef int cudaIpcMemHandle_t, cudaIpcEventHandle_t;
[[ww::unsupported("launch attributes and clusters")]] typedef int cudaLaunchConfig_t, cudaLaunchAttribute, cudaStreamAttrValue;
[[ww::unsupported("surfaces")]] typedef int cudaSurfaceObject_t;
[[ww::unsupported("mipmapped textures")]] typedef int cudaMipmappedArray_t;
[[ww::unsupported("graphics interoperation")]] typedef int cudaGraphicsResource, cudaGraphicsResource_t;
[[ww::unsupported("this runtime call")]] extern cudaError_t cudaMemRangeGetAttribute(...), cudaMemcpyPeerAsync(...), cudaMemset3DAsync(...),
    cudaMemcpy2DToArrayAsync(...), cudaMemcpy2DFromArrayAsync(...), cudaMemcpy2DArrayToArray(...), cudaArrayGetInfo(...),
    cudaGetChannelDesc(...), cudaDeviceGetPCIBusId(...), cudaDeviceGetP2PAttribute(...), cudaInitDevice(...),
    cudaFuncSetSharedMemConfig(...), cudaOccupancyAvailableDynamicSMemPerBlock(...), cudaEventRecordWithFlags(...),
    cudaStreamGetId(...), cudaStreamGetCaptureInfo(...);
