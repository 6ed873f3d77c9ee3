//! The names that a script can set on the effects that come with Creator 3.8 and 2.4.

pub fn is_engine_property(name: &str) -> bool {
    name.starts_with("cc_") || NAMES.split(' ').any(|known| known == name)
}

const NAMES: &str = "\
    addOnShadowBias albedo albedoMap albedoScale albedoScaleAndCutoff allBlocksBBMax allBlocksBBMin \
    allBlocksBoundingBoxMax allBlocksBoundingBoxMin alphaSource alphaSourceMap alphaThreshold anisotropyIntensity \
    anisotropyMap anisotropyMapNearestFilter anisotropyMapResolutionHeight anisotropyParam anisotropyRotation \
    baseColor baseColorMap baseColorTRT baseColorTT baseFeather baseStep baseTiling baseWeightMap blendEnvironmentMap \
    blendWeight brightMultiplier BrushDepthOffset BrushImage BrushParams BrushPos causticsIntensity causticsPosition \
    causticsWidth cavityMap coatColor coatDataMap coatIntensity coatIOR coatNormalMap coatNormalStrength coatOpacity \
    coatRoughness color colorArr colorScale colorScaleAndCutoff depthBias detailedIntensity detailedSpeed \
    detailedTiling detailMap0 detailMap1 detailMap2 detailMap3 diffuseColor diffuseFactor diffuseTexture digits \
    dimensions dualLobeIntensity dualLobeRoughness emissive emissiveColor emissiveMap emissiveScale \
    emissiveScaleAndStrenth emissiveScaleMap emissiveScaleParam emissiveTexture environmentMap extinction F0 F90 \
    flakeColorIntensity flakeDataMap flakeDensity flakeTiling frames fresnelIntensity glossiness gradientColor \
    gradientIntensity highlightColor intensitySize IntensityTRT IntensityTT IOR irisColorMaskMap irisEdgeBright \
    irisEdgeColor irisGradientMap irisHeightMap irisHeightMapAlpha irisHeightScale irisMainBright irisMainColor \
    irisNormalMap irisScale lightMapUVParam lightSmoothness lightThreshold lineColor lineWidth mainColor mainOffset \
    mainTexture mainTiling maskMap metallic metallicMap metallicRoughnessMap miscParams normalMap normalMap0 \
    normalMap1 normalMap2 normalMap3 normalMapDetailed normalScale normalStrength normalStrenth normalTexture \
    occlusion occlusionMap offset offsetTRT outlineBaseColor outlineBaseColorMap outlineParams pbrMap pbrParams \
    percent positionScaling preIntegratedSkinMap pupilScale reflectionEnhancement ReflectionIntensity resolution \
    roughness roughnessMap roughnessTRT scale ScatterCoefTT scatterColor scatterColorMap scleraBright selectedColor \
    selectedFaceForward selfShadowMap seqAnimParams shadeColor1 shadeColor2 shadeFeather shadeMap1 shadeMap2 \
    shadeParams shadeStep shadowColor shadowCover shadowIntensity sheenColor sheenColorMap sheenDataMap sheenIntensity \
    sheenOpacity sheenRoughness shininessExponent shininessExponentMap specular specularColor specularFactor \
    specularGlossinessMap specularIntensity specularMap specularTexture specularThreshold speedOrProgress \
    sssColoration sssCurvature sssCurvatureMap sssIntensity sssMap texture thickness thicknessMap tilingOffset \
    tilingOffsetArr tintColor translate transmitColor transparencyColorMap transparencyFactor transparencyMap \
    u_areaTexSampler u_blendTexSampler u_buffer0 u_buffer1 u_edgeTexSampler u_percent u_projection u_searchTexSampler \
    u_texSampler UVScale vatAnimParams vatBBMax vatBBMin vatBoundingBoxMax vatBoundingBoxMin vatDebugFrame \
    vatFrameCount vatLookupMap vatLookupTexture vatLoopEndFrame vatLoopStartFrame vatLUTParams vatLUTTextureHeight \
    vatLUTTextureWidth vatMaxMin vatNoLUTParams vatNormalIntensity vatNormalMap vatNormalTexture vatParams vatPivMax \
    vatPivMin vatPosAlphaMap vatPosAlphaTexture vatPositionMap vatPositionTexture vatPosMax vatPosMin vatPosSignMap \
    vatPosSignTexture vatRotAlphaMap vatRotAlphaTexture vatRotationMap vatRotationTexture vatRotSignMap \
    vatRotSignTexture vatSpeed vatVertexCount veinsBleeding veinsColorMap waterColor waterInScatterColor waterParam \
    waterScatterCoef waterSpeed weightMap";
