#pragma once

// Generated from report/ by `npm run embed`. Do not edit.

#include <string_view>

namespace explore::detail {

// clang-format off
inline constexpr std::string_view page_before_data = R"page(<!doctype html> <html lang="en">
<head> <meta charset="utf-8" /> <meta name="viewport" content="width=device-width, initial-scale=1" /> <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:" /> <title>EXPLORE</title> <link rel="icon" href="data:," /> 
<style>
:root{--page: #f3f5f8;--paper: #fff;--hover: #f3f5f8;--ink: #1b2430;--soft: #55606e;--line: #dde2e8;--edge: #bfc7d1;--shadow: #1b243038;--accent: #1d5fb0;--on-accent:
#fff;--chosen: #e6effa;--warning: #8f3300;--warning-tint: #ffe7cf;color-scheme:light}@media screen and (prefers-color-scheme:dark){:root{--page: #0f1319;--paper:
#191f28;--hover: #222a35;--ink: #e3e8ef;--soft: #a3aebc;--line: #2e3744;--edge: #4a5666;--shadow: #000a;--accent: #7db4f5;--on-accent: #0f1319;--chosen: #1f3553;
--warning: #ffb784;--warning-tint: #472a12;color-scheme:dark}.painted{fill:var(--dark-fill);stroke:var(--dark-stroke)}}*{box-sizing:border-box}[hidden]{display:none!important}:focus-visible{outline:2px solid var(--accent);outline-offset:1px}body{margin:0 auto;max-width:1560px;padding:0
16px 24px;background:var(--page);color:var(--ink);font:14px/1.4 Helvetica,Arial,Liberation Sans,sans-serif;overflow-wrap:anywhere}header{display:flex;flex-wrap:wrap;
align-items:baseline;gap:2px 14px;padding:16px 2px 12px}.brand{color:var(--accent);font-size:13px;font-weight:700;letter-spacing:.14em}h1{margin:0;font-size:20px}
h2{margin:0;font-size:16px}p{margin:4px 0 0;color:var(--soft);font-size:12.5px}ul{margin:6px 0 0;padding-left:18px}button,select{color:inherit;font:inherit;cursor:pointer}
main{display:grid;grid-template-columns:minmax(0,1fr);gap:12px}section{padding:14px 16px;border:1px solid var(--line);border-radius:8px;background:var(--paper)}
@media(min-width:900px){main{grid-template-columns:minmax(0,1fr) 340px}#choice,#numbers,#left-out{grid-column:1 / -1}}@media(min-width:1340px){main{grid-template-columns:384px
minmax(0,1fr) 340px}#choice{grid-column:1}}@media not (min-width:500px){body{padding:0 6px 12px}section{padding:12px 10px}}table{width:100%;border-collapse:collapse;font-size:13px;font-variant-numeric:tabular-nums}th,td{text-align:right;font-weight:400}th:first-child{text-align:left}
section :is(th,td){padding:5px 10px;border-bottom:1px solid var(--line);white-space:nowrap}thead th{font-weight:700}#observations thead th{position:sticky;top:0;
background:var(--paper)}#choice{display:flex;flex-direction:column}#list{position:relative;max-height:232px;margin:8px -8px 0;overflow:auto}#observations{font-size:12.5px}
#observations :is(th,td){padding:5px 4px}#observations :is(th,td):nth-child(2){text-align:left}#observations button{padding:0;border:0;background:none}#observations
tbody th{padding-left:8px}#observations tbody tr{cursor:pointer}#observations tbody tr:hover{background:var(--hover)}#observations tbody tr[aria-current]{background:var(--chosen);
box-shadow:inset 3px 0 var(--accent)}#observations .class span{max-width:104px;font-size:12px}[aria-sort]{color:var(--accent)}[aria-sort=ascending] button:after{
content:"\2191"}[aria-sort=descending] button:after{content:"\2193"}.wrong{margin-left:3px;font-weight:700}.differs{color:var(--warning)}.class{display:inline-flex;
align-items:center;gap:5px;max-width:100%;vertical-align:middle}.class span{overflow:hidden;text-overflow:ellipsis;white-space:nowrap}.wide{margin:8px 0;overflow-x:auto;
background:linear-gradient(to left,var(--paper) 50%,transparent) right / 48px 100% no-repeat local,linear-gradient(to left,var(--shadow),transparent) right / 14px
100% no-repeat scroll}#verdict{color:var(--ink);font-size:14px}#methods tbody th{max-width:280px;overflow:hidden;text-overflow:ellipsis}#methods td.long{min-width:200px;
white-space:normal}#methods tfoot td{min-width:96px;border:0;color:var(--soft);font-size:12px;vertical-align:top;white-space:pre}mark{padding:2px 5px;border-radius:4px;
background:var(--chosen);color:inherit;font-weight:700}td mark{margin-right:-5px}mark.differs{background:var(--warning-tint)}@media(min-width:1340px){#list{flex:1
1 0;min-height:230px;max-height:none}}#controls{display:flex;flex-wrap:wrap;gap:6px 8px;margin:10px 0 8px;font-size:13px}#controls :is(button,select){height:30px;padding:0 8px;border:1px solid var(--edge);
border-radius:6px;background:var(--paper);white-space:nowrap}#controls button:hover{background:var(--hover)}#controls button[aria-pressed=true]{border-color:var(--accent);
background:var(--accent);color:var(--on-accent)}#compare{margin-left:auto}#pair{flex:1 1 100%;min-width:0;text-overflow:ellipsis}.group{display:flex;gap:3px}#panels{
max-width:max(560px,100vh - 240px);margin:0 auto}#panels.compared{display:grid;grid-template-columns:repeat(auto-fill,minmax(270px,1fr));gap:8px 4px;max-width:none}
figure{min-width:0;margin:0}figcaption{padding-left:30px;font-size:13px;font-weight:700;text-align:center}svg{stroke-linecap:round;stroke-linejoin:round}.plot{overflow:hidden;
cursor:crosshair;touch-action:pan-y pinch-zoom;-webkit-user-select:none;user-select:none}.plot.on-row{cursor:pointer}.plot>svg{display:block;pointer-events:none}
.frame{position:relative}.inset{position:absolute;padding:2px 4px 4px;border:0;border-radius:4px;background:var(--paper);color:var(--soft);font-size:11px;line-height:17px;
text-align:left;white-space:nowrap;cursor:zoom-in}.inset>svg{display:block;outline:1px solid var(--soft)}.label path{stroke-width:.7}.axes :is(rect,path){fill:none;
stroke:var(--soft)}.axes text{fill:var(--ink);font-size:12px;text-anchor:middle}.axes .tick.y{text-anchor:end}.axes .name{font-size:13px}.label{font-size:11.5px;
text-anchor:middle}.label rect{fill:var(--paper);opacity:.88}.label.area text{paint-order:stroke;stroke:var(--paper);stroke-opacity:.6;stroke-width:3;font-weight:700}
.other circle{fill:var(--paper);fill-opacity:.7;stroke:var(--soft)}.plot:focus-visible .crosshair{stroke:var(--accent);stroke-width:2}#readout{position:fixed;z-index:1;
width:max-content;max-width:min(380px,100vw - 8px);padding:8px 10px;border:1px solid var(--line);border-radius:6px;background:var(--paper);box-shadow:0 4px 16px
var(--shadow);font-size:12.5px;pointer-events:none}#readout table{font-size:12px}#readout td{padding-left:12px}#readout .winner>*{font-weight:700}#readout var{color:var(--soft)}
#classes{display:flex;flex-wrap:wrap;gap:4px 12px;padding-bottom:10px;border-bottom:1px solid var(--line);font-size:12.5px}#keys{padding:0;columns:270px;list-style:none}
#keys li{break-inside:avoid}#keys li>*{display:grid;grid-template-columns:14px 30px minmax(0,1fr);align-items:start;gap:7px;padding:4px 0;color:var(--soft);font-size:12px;
line-height:1.3}#keys label{cursor:pointer}#keys input{margin:3px 0 0;accent-color:var(--accent)}#keys strong{display:block;color:var(--ink);font-size:12.5px}.swatch{
flex:none}
</style> </head>
<body> <header> <span class="brand">EXPLORE</span> <h1 id="title"></h1> <p id="note"></p> </header> <noscript>This report needs JavaScript to draw its pictures.</noscript> <main>
<section id="choice" aria-labelledby="choice-title"> <h2 id="choice-title">Observations</h2> <p> The most fragile lie at the least <em>distance</em> from a boundary. <em>Stays</em> is the share of the neighbourhood that keeps the class. Wrong predictions have a&nbsp;×. </p> <div id="list"><table id="observations"></table></div> </section>
<section id="picture" aria-labelledby="headline"> <h2 id="headline" aria-live="polite"></h2> <p id="held"></p> <div id="controls"> <select id="pair" aria-label="The pair of features"></select> <span class="group"> <button id="zoom-in" aria-label="Zoom in">+</button> <button id="zoom-out" aria-label="Zoom out">−</button> <button id="close-up">Close-up</button> <button id="fit">Fit</button> <button id="whole">Full range</button> </span> <button id="compare">Side by side</button> </div> <div id="panels"></div> <p id="hint"> Point to read the class and its formula. Drag or use the arrow keys to pan; scroll or press + and − to zoom. </p> </section>
<section id="legend" aria-label="Legend"> <div id="classes"></div> <ul id="keys"></ul> </section>
<section id="numbers" aria-labelledby="numbers-title"> <h2 id="numbers-title">The methods, feature by feature</h2> <p id="verdict"></p> <div class="wide" tabindex="0" role="group" aria-labelledby="numbers-title"> <table id="methods"></table> </div> <p> Each method's leading feature is <mark>marked</mark>, and <mark class="differs">≠ flagged</mark> where it differs from the first method's. Changes are in the features' own units. </p> </section>
<section id="left-out"> <h2>What this report leaves out</h2> <ul id="omissions"></ul> </section> </main> <div id="readout" role="status" hidden></div>
<script id="report" type="application/json">)page";

inline constexpr std::string_view page_after_data = R"page(</script>
<script type="module">
var p=JSON.parse(document.getElementById("report")?.textContent??""),rt=new WeakMap;function A(o){let t=rt.get(o);if(t)return t;let e=o.regions,s=0,n=l=>{let h=0;
for(let m=0;m<l;++m)h=h*64+e.charCodeAt(s++)-63+(e[s-1]===">"?30:0);return h},i=new DataView(new ArrayBuffer(4)),r=()=>(i.setUint32(0,n(4)*256),i.getFloat32(0)),
c=[];for(;s<e.length;){let l=p.classes.map(()=>[r(),r(),r()]),h=[];for(;e[s]!==" ";)h.push(n(3)/(64**3-1));++s,c.push({outline:h,scores:l})}return rt.set(o,c),c}
function j(o,[t,e]){let s=!1;for(let n of o)for(let i=0,r=n.length-2;i<n.length;r=i,i+=2){let c=(e-n[i+1])/(n[r+1]-n[i+1]);n[i+1]>e!=n[r+1]>e&&t<n[i]+c*(n[r]-n[i])&&
(s=!s)}return s}function T({window:[o,t]},e,s){return o[e]+s*(t[e]-o[e])}function q({window:[o,t]},e,s){return(s-o[e])/(t[e]-o[e])}function O(o,t){let[e,s]=o.pair.
map((n,i)=>q(o,i,t.x[n]??NaN));return Number.isNaN(e+s)?null:[e,s]}function M(o,t){return String(Number(o.toPrecision(Math.min(Math.max(t,1),17)))).replace(/^-/,
"\u2212")}var Et=[25,31,40];function at(o){if(o==="none")return o;let t=[1,3,5].map(n=>parseInt(o.slice(n,n+2),16)),e=255-Math.max(...t)-Math.min(...t);return`rgb(${Et.map(
(n,i)=>Math.round(n+(t[i]+e)*(1-n/255))).join()})`}function D(o,t="none"){let e=`--dark-fill:${at(o)};--dark-stroke:${at(t)}`;return{class:"painted",fill:o,stroke:t,
style:e}}function ct(o,t,e){for(let[s,n]of Object.entries(t))n!==!1&&o.setAttribute(s,String(n));for(let s of e)o.append(s);return o}function a(o,t={},e=[]){return ct(document.
createElement(o),t,e)}function g(o,t={},e=[]){return ct(document.createElementNS("http://www.w3.org/2000/svg",o),t,e)}function u(o){return document.getElementById(
o)}function b(o,t={}){let{path:e,attributes:s}=p.glyphs[o],n=D(String(s.fill),String(s.stroke));return g("path",{...s,...n,d:e,...t})}function z(o,t){let e={class:"\
swatch",width:t,height:20,viewBox:`${-t/2} -10 ${t} 20`};return g("svg",{...e,"aria-hidden":!0},o.map(s=>b(s)))}function C(o){let{name:t,area:e,dot:s}=p.classes[o];
return a("span",{class:"class",title:t},[z([e,s],20),a("span",{},[t])])}var B=-1/0,P="",lt=0;function ht(){P&&history.replaceState(null,"",P),P=""}function F(o){ht(),B=-1/0,o!==location.hash&&history.pushState(null,"",o)}function pt(o){
if(performance.now()-B>500){if(o===location.hash)return;F(o)}else P=o,clearTimeout(lt),lt=window.setTimeout(ht,150);B=performance.now()}addEventListener("popsta\
te",()=>{P="",B=-1/0});function dt(o,t,e){let s=A(o).length,n=o.keys.map(i=>{let{layer:r,title:c,text:l,swatch:h}=p.keys[i];if(r==="others"&&p.rows.length<2)return"";let m=r==="region\
s"&&s<o.regionCount,d=a("span",{},[a("strong",{},[c]),m?`${l} Only the ${s} nearest are in this file.`:l]);if(r==="")return a("li",{},[a("div",{},[a("span"),z(h,
30),d])]);let f=a("input",{type:"checkbox",id:`show-${r}`,checked:!t.has(r)});return f.addEventListener("change",()=>e(r)),a("li",{"data-key":r},[a("label",{},[
f,z(h,30),d])])});u("keys").replaceChildren(...n)}var _=class{constructor(t,e,s,n=!1){this.bare=n,this.picture=t,this.view=e,this.width=s,this.rows=this.ticks(1,Math.min(9,s/55)),this.left=n?0:30+7*Math.max(2,...this.
rows.map(({text:i})=>i.length)),this.top=n?0:6,this.side=n?s:Math.max(s-this.left-12,60),this.height=n?s:this.top+this.side+44,this.shrink=Math.min(1,this.side/
520),this.taken=[]}pixel([t,e]){let[s,n,i]=this.view;return[(t-s)/i*this.side,(1-(e-n)/i)*this.side]}place([t,e]){let[s,n,i]=this.view;return[s+(t-this.left)/this.
side*i,n+(1-(e-this.top)/this.side)*i]}holds(t){return this.pixel(t).every(e=>e>=0&&e<=this.side)}ticks(t,e){let[s,n]=[0,this.view[2]].map(h=>T(this.picture,t,this.
view[t]+h)),i=Math.max((n-s)/e,this.picture.whole[t]?1:0),r=10**Math.floor(Math.log10(i)),c=r*([1,2,5].find(h=>h*r>=i)??10),l=Math.floor(Math.log10(Math.max(Math.
abs(s),Math.abs(n),r)/r))+2;return Array.from({length:e+1},(h,m)=>(Math.ceil(s/c)+m)*c).filter(h=>h<=n).map(h=>({share:(h-s)/(n-s),text:M(h,l)}))}path(t,e){let s="";
for(let n of t){for(let i=0;i<n.length;i+=2){let[r,c]=this.pixel([n[i],n[i+1]]);s+=`${i===0?"M":" "}${r.toFixed(2)} ${c.toFixed(2)}`}e&&(s+="Z")}return s}moveTo(t){
return`translate(${this.pixel(t).map(e=>e.toFixed(2))})`}mark([t,e,...s]){let{path:n,attributes:i}=p.glyphs[e],r=t==="shap"?` scale(${this.shrink})`:"";return n?
b(e,{transform:this.moveTo(s[0])+r,"data-layer":t}):b(e,{d:this.path(s,i.fill!=="none"),"data-layer":t})}dot(t,e,s=[]){let n=O(this.picture,t);if(!n||!this.holds(
n))return[];let i=this.side<350?" scale(0.72)":"",r=[...s,b(p.classes[t.shown].dot)];return t.shown!==t.predicted&&r.push(b(p.styles.wrong)),[g("g",{...e,transform:this.
moveTo(n)+i},r)]}data(){let{picture:t}=this,e=this.side/this.view[2]/p.spacing,s=new Set;return p.data.map((n,i)=>({dot:n,level:Number(t.nearness[i])})).sort((n,i)=>i.
level-n.level).filter(({dot:n})=>{if(p.spacing===0)return!0;let i=O(t,n)?.map(r=>Math.round(r*e)).join();return!s.has(i)&&s.add(i)}).reverse().flatMap(({dot:n,level:i})=>this.
dot(n,{"data-layer":"data",opacity:p.opacities[i]}))}isInOneClass([t,e,s,n]){let i=[0,.5,1].flatMap(r=>[0,1].map(c=>this.place([this.left+t+r*s,this.top+e+c*n])));
return this.picture.areas.some(r=>i.every(c=>j(r,c)))}label({layer:t,lines:e,colour:s,size:[n,i],places:r,area:c,clearance:l}){for(let[h,m,d,f,x,v,L]of r){let[K,
G]=this.pixel([h,m]),[N,ot]=[n/2-d*(n/2+x),i/2+f*(i/2+x)],[k,E]=[K+this.shrink*v-N,G-this.shrink*L-ot];if(!(Math.min(k,E,this.side-k-n,this.side-E-i)>=0&&this.taken.
every(([$,U,bt,kt])=>k>=$+bt||$>=k+n||E>=U+kt||U>=E+i))||c&&!this.isInOneClass([k,E,n,i]))continue;this.taken.push([k,E,n,i]);let xt=c?[]:[g("rect",{width:n,height:i,
rx:3})],it=Math.hypot(d,f),yt=[x,l/it].map($=>`${N+$*d} ${ot-$*f}`),vt=x*it>15?[g("path",{d:`M${yt.join(" ")}`,...D("none",s)})]:[],Mt=e.map(($,U)=>g("text",{x:n/
2,y:13+14*U,...D(s)},[$]));return[g("g",{...{class:c?"label area":"label","data-layer":t},transform:`translate(${k} ${E})`},[...xt,...vt,...Mt])]}return[]}labels(t){
let e=this.picture.labels.filter(({layer:i})=>!this.bare&&t(i)),s=this.side/this.view[2]<400/this.picture.view[2],n=new Set(e.map(({layer:i})=>i).filter(Boolean)).
size>1;return e.filter(({layer:i,area:r})=>!s||r||i!==""&&!n).flatMap(i=>this.label(i))}axes(){let{side:t}=this,e=Math.max(...this.ticks(0,9).map(({text:n})=>n.
length)),s=n=>{let i=[...p.features[this.picture.pair[n]]],r=Math.floor(t/7.2);return i.length>r?`${i.slice(0,r-1).join("")}\u2026`:i.join("")};return g("g",{class:"\
axes"},[g("rect",{width:t,height:t}),...this.ticks(0,Math.max(2,Math.min(9,t/(7*e+24)))).flatMap(({share:n,text:i})=>[g("path",{d:`M${n*t} ${t}v5`}),g("text",{class:"\
tick x",x:n*t,y:t+18},[i])]),...this.rows.flatMap(({share:n,text:i})=>[g("path",{d:`M0 ${(1-n)*t}h-5`}),g("text",{class:"tick y",x:-8,y:(1-n)*t+4},[i])]),g("tex\
t",{class:"name x",x:t/2,y:t+38},[s(0)]),g("text",{class:"name y",x:-t/2,y:13-this.left,transform:"rotate(-90)"},[s(1)])])}draw(t,e){let{picture:s,side:n}=this,
i=d=>d.filter(([f])=>e(f)).map(f=>this.mark(f)),r=s.areas.map((d,f)=>b(p.classes[f].area,{d:this.path(d,!0),"data-layer":"classes"})),c=e("regions")?A(s).map(({
outline:d})=>d):null,l=c&&b(p.styles.region,{d:this.path(c,!0),"data-layer":"regions"}),h=(e("others")?p.rows:[]).flatMap((d,f)=>d===t?[]:this.dot(d,{class:"oth\
er","data-row":f},[g("circle",{r:7.5})])),m=g("svg",{width:n,height:n},[...r,...l?[l]:[],...i(s.ground),...e("data")?this.data():[],...h,...i(s.marks),...this.labels(
e),g("path",{class:"crosshair",d:`M${n/2-9} ${n/2}h18m-9-9v18`})]);return this.bare?m:g("svg",{width:this.width,height:this.height,"aria-hidden":!0},[g("g",{transform:`\
translate(${this.left} ${this.top})`},[m,this.axes()])])}};function $t(o){return o.map((s,n)=>({value:s,unit:[" x"," y",""][n]})).filter(({value:s})=>s!==0).map(({value:s,unit:n})=>`${s<0?"\u2212":"+"} ${M(Math.abs(s),4)}${n}`).
join(" ").replace(/^\+ /,"").replace(/^− /,"\u2212")||"0"}function ft(o,t,e){let s=t.map((f,x)=>{let v=T(o,x,f);if(o.whole[x])return M(Math.round(v),16);let L=(T(
o,x,e)-T(o,x,0))/500;return M(v,Math.ceil(Math.log10(Math.abs(v)/L+1))+1)}),n=o.pair.map((f,x)=>a("div",{},[a("var",{},["xy"[x]]),` ${p.features[f]} = ${s[x]}`])),
[i,r]=s.map((f,x)=>q(o,x,Number(f.replace("\u2212","-")))),c=[i,r],l=o.areas.findIndex(f=>j(f,c));if(l<0)return[a("strong",{},["Outside the computed slice"]),...n];
let h=a("strong",{},["Predicted ",C(l)]),m=A(o).find(({outline:f})=>j([f],c));if(!m)return[h,...n,a("p",{},["This region's formula is left out to save space."])];
let d=m.scores.map((f,x)=>a("tr",{class:x===l&&"winner"},[a("th",{},[p.classes[x].name]),a("td",{},[$t(f)])]));return[h,...n,a("p",{},["Scores in this linear re\
gion:"]),a("table",{},d)]}var Ot=.004,Z=[-.025,-.025,1.05];function y([o,t,e]){let s=Math.min(Math.max(e,Ot),Z[2]),n=i=>Math.min(Math.max(i,-s/2),1-s/2);return[n(o),n(t),s]}function S([o,
t,e],s,n=[o+e/2,t+e/2]){let i=y([o,t,e/s])[2]/e;return y([n[0]+(o-n[0])*i,n[1]+(t-n[1])*i,e*i])}function J(){let o=new URLSearchParams(location.hash.slice(1)),t=c=>o.
get(c)?.split(",").map(Number)??[],e=p.rows.map(({distance:c})=>c??1/0),s=p.rows.findIndex(({name:c})=>c===o.get("select")),[n,i,r]=t("view");return{row:s>=0?s:
e.indexOf(Math.min(...e)),pair:t("pair"),hidden:new Set((o.get("hide")??"regions").split(",").filter(Boolean)),compare:o.has("compare"),sort:o.get("sort")??"dis\
tance",view:Number.isFinite(n+i+r)?y([n,i,r]):null}}function Q({row:o,pair:t,hidden:e,compare:s,sort:n,view:i}){let r=new URLSearchParams({select:p.rows[o].name});
return t.length>0&&r.set("pair",t.join()),[...e].join()!=="regions"&&r.set("hide",[...e].join()),s&&r.set("compare","1"),n!=="distance"&&r.set("sort",n),i&&r.set(
"view",i.map(c=>c.toFixed(6)).join()),`#${r.toString().replaceAll("%2C",",")}`}var R=class{constructor(t,e,s){this.shows=e,this.actions=s,this.plot=void 0,this.drag=null;let n=`${t||"The slice"}. Arrow keys pan, plus and minus zoom, and 0 \
resets.`;this.surface=a("div",{class:"plot",tabindex:0,role:"application","aria-label":n}),this.inset=a("button",{class:"inset",title:"Zoom to this close-up",tabindex:-1});
let i=a("div",{class:"frame"},[this.surface,this.inset]);this.element=a("figure",{},[...t?[a("figcaption",{},[t])]:[],i]),this.surface.addEventListener("pointer\
down",r=>this.press(r)),this.surface.addEventListener("pointermove",r=>this.move(r)),this.surface.addEventListener("pointerup",r=>this.release(r)),this.surface.
addEventListener("pointercancel",()=>this.drag=null),this.surface.addEventListener("wheel",r=>this.roll(r),{passive:!1}),this.surface.addEventListener("keydown",
r=>this.type(r)),this.surface.addEventListener("blur",()=>this.read(null)),this.surface.addEventListener("pointerleave",r=>r.pointerType==="touch"||this.read(null))}draw(t,e,s){
this.row=t,this.plot=new _(e,s,this.surface.clientWidth),this.drawInset(t,this.plot),this.surface.replaceChildren(this.plot.draw(t,this.shows))}drawInset(t,{picture:e,
view:s,left:n,top:i,side:r,taken:c}){let{closeUp:l,inset:h}=e,m=["nearest","counterfactual","featurewise"].some(this.shows);if(this.inset.hidden=!l||s!==e.view||
!m,!l||this.inset.hidden)return;let d=Math.round(Math.min(Math.max(.28*r,88),160)),[f,x]=[d+8,d+23],[v,L]=[h[0]?r-f-6:6,h[1]?6:r-x-6];c.push([v,L,f,x]),Object.assign(
this.inset.style,{left:`${n+v}px`,top:`${i+L}px`});let K=N=>!["shap","data","others"].includes(N)&&this.shows(N),G=M(s[2]/l[2]*d/r,2);this.inset.replaceChildren(
`Close-up, \xD7${G}`,new _(e,l,d,!0).draw(t,K)),this.inset.onclick=()=>this.actions.look(y(l))}pixelOf(t){let{left:e,top:s}=this.surface.getBoundingClientRect();
return[t.clientX-e,t.clientY-s]}rowAt(t){let{plot:e}=this;if(!e||!this.shows("others"))return-1;let s=p.rows.map(i=>{let r=i===this.row?null:O(e.picture,i),[c,l]=r&&
e.holds(r)?e.pixel(r):[1/0,0];return Math.hypot(c+e.left-t[0],l+e.top-t[1])}),n=Math.min(...s);return n<10?s.indexOf(n):-1}read(t){let{plot:e}=this,s=u("readout");
if(s.hidden=!e||!t||!e.holds(e.place(t)),!e||!t||s.hidden)return;let n=p.rows[this.rowAt(t)];this.surface.classList.toggle("on-row",!!n);let i=n?[a("strong",{},
[n.headline]),a("p",{},["Click to select it."])]:ft(e.picture,e.place(t),e.view[2]);s.replaceChildren(...i);let{left:r,top:c}=this.surface.getBoundingClientRect(),
l=(h,m,d)=>`${Math.max(4,h+m+20>d?h-m-16:h+16)}px`;s.style.left=l(r+t[0],s.offsetWidth,document.documentElement.clientWidth),s.style.top=l(c+t[1],s.offsetHeight,
innerHeight)}press(t){!this.plot||t.button!==0||(this.drag={start:this.pixelOf(t),view:this.plot.view,moved:!1},this.surface.setPointerCapture(t.pointerId))}move(t){
let{drag:e,plot:s}=this,n=this.pixelOf(t);if(!e||!s)return this.read(n);let[i,r]=n.map((m,d)=>m-e.start[d]);if(e.moved||=Math.hypot(i,r)>4,!e.moved)return;let[c,
l,h]=e.view;this.read(null),this.actions.look(y([c-i*h/s.side,l+r*h/s.side,h]))}release(t){let e=this.drag?.moved===!1;if(this.drag=null,!e)return;let s=this.rowAt(
this.pixelOf(t));s>=0&&this.actions.select(s),this.read(s>=0?null:this.pixelOf(t))}roll(t){let e=this.plot?.place(this.pixelOf(t));if(!e||!this.plot?.holds(e))return;
t.preventDefault();let s=t.deltaMode===WheelEvent.DOM_DELTA_PIXEL?t.deltaY:40*t.deltaY;this.actions.look(S(this.plot.view,Math.exp(-s/400),e)),this.read(this.pixelOf(
t))}type(t){if(!this.plot||t.ctrlKey||t.metaKey||t.altKey)return;let{view:e}=this.plot,[s,n,i]=e,r=i/(t.shiftKey?100:10),c={ArrowLeft:[s-r,n,i],ArrowRight:[s+r,
n,i],ArrowDown:[s,n-r,i],ArrowUp:[s,n+r,i],"+":S(e,1.5),"=":S(e,1.5),"-":S(e,1/1.5),0:null};t.key==="Escape"&&this.read(null);let l=c[t.key];l!==void 0&&(t.preventDefault(),
this.actions.look(l&&y(l)),this.read([this.plot.left+this.plot.side/2,this.plot.top+this.plot.side/2]))}};var St=28;function H(o){return[...new Set(o.columns.flatMap(({leading:t})=>t??[]))]}var tt=[{id:"name",title:"Name",hint:"In the order given",key:(o,t)=>t},{id:"\
class",title:"Predicted",hint:"The model's class; \xD7 if wrong",key:o=>o.predicted},{id:"distance",title:"Distance",hint:"To the nearest boundary",key:o=>o.distance},
{id:"stays",title:"Stays",hint:"The class's share of the neighbourhood",key:o=>o.stays},{id:"agree",title:"Agree",hint:"The methods lead with one feature",key:o=>-H(
o).length}];function ut(o,t){let e=t.startsWith("-"),s=tt.find(({id:r})=>r===t.replace("-",""))??tt[0],n=tt.map(({id:r,title:c,hint:l})=>a("th",{scope:"col","ar\
ia-sort":r===s.id&&(e?"descending":"ascending")},[a("button",{id:`sort-${r}`,"data-sort":r===t?`-${r}`:r,title:l},[c])])),i=p.rows.map((r,c)=>({row:r,index:c,key:s.
key(r,c)??Number.MAX_VALUE})).sort((r,c)=>e?c.key-r.key:r.key-c.key).map(({row:r,index:c})=>{let l=r.shown!==r.predicted,h=`Wrong: it is really ${p.classes[r.shown].
name}`,m=l?[a("span",{class:"wrong",role:"img",title:h},["\xD7"])]:[],d=c===o;return a("tr",{"data-row":c,"aria-current":d},[a("th",{scope:"row"},[a("button",{id:`\
row-${c}`,tabindex:d?0:-1},[r.name])]),a("td",{},[C(r.predicted),...m]),a("td",{},[r.distanceText]),a("td",{},[r.staysText]),H(r).length>1?a("td",{class:"differ\
s"},["no"]):a("td",{},["yes"])])});u("observations").replaceChildren(a("thead",{},[a("tr",{},n)]),a("tbody",{},i))}function Y(o){let t=u("list"),e=u(`row-${o}`).
closest("tr"),s=e.offsetTop-2*e.offsetHeight,n=e.offsetTop+2*e.offsetHeight-t.clientHeight;t.scrollTop=Math.min(s,Math.max(t.scrollTop,n))}function mt(o){let{columns:t}=o,
[e,...s]=H(o),n=l=>t.flatMap(({leading:h,title:m})=>h===l?m:[]).join(", ");u("verdict").textContent=e===void 0?"No method names a leading feature.":s.length===0?
`The methods agree that ${p.features[e]} matters most.`:`The methods disagree on the leading feature: ${H(o).map(l=>`${p.features[l]} (${n(l)})`).join("; ")}.`;
let i=["Feature","Value",...t.map(({title:l})=>l)],r=p.features.map((l,h)=>a("tr",{},[a("th",{scope:"row"},[l]),a("td",{},[o.values[h]]),...t.map(({cells:m,leading:d})=>{
if(d!==h)return a("td",{class:m[h].length>St&&"long"},[m[h]]);let f=a("mark",{class:h!==e&&"differs"},[h===e?"":"\u2260 ",m[h]]);return a("td",{},[f])})])),c=t.
map(({summary:l})=>a("td",{},[l]));u("methods").replaceChildren(a("thead",{},[a("tr",{},i.map(l=>a("th",{scope:"col"},[l])))]),a("tbody",{},r),a("tfoot",{},[a("\
tr",{},[a("td",{colspan:2}),...c])]))}var wt=["nearest","featurewise","neighbourhood","counterfactual","anchor","rule","shap","lime"],w=J(),I=[];function st(){let{pictures:o}=p.rows[w.row];return o.
find(({pair:t})=>t.join()===w.pair.join())??o[0]}function V(){let o=st();if(o)for(let t of I)t.draw(p.rows[w.row],o,w.view??o.view)}function et(o,t=pt){w.view=o,
V(),t(Q(w))}function W(o){w={...w,...o},F(Q(w)),nt()}function X(o){o!==w.row&&(W({row:o,view:null}),Y(o))}function Lt(o){W({sort:o}),u("list").scrollTop=0}function At(o){
let t=new Set(w.hidden);t.delete(o)||t.add(o),W({hidden:t})}function Tt(o){let t=s=>!w.hidden.has(s),e=o.keys.map(s=>p.keys[s]).filter(({layer:s})=>w.compare&&wt.
includes(s)&&t(s));I=e.map(({layer:s,title:n})=>{let i=r=>wt.includes(r)?r===s:r!=="others"&&t(r);return new R(n,i,{look:et,select:X})}),I.length===0&&(I=[new R(
"",t,{look:et,select:X})]),u("panels").className=e.length>1?"compared":"",u("panels").replaceChildren(...I.map(({element:s})=>s)),V()}function Ct(o){let t=p.rows[w.
row].pictures.map(({pair:e})=>a("option",{value:e.join(),selected:e===o.pair},[e.map(s=>p.features[s]).join(" \xD7 ")]));u("pair").replaceChildren(...t),u("comp\
are").setAttribute("aria-pressed",String(w.compare)),u("close-up").hidden=!o.closeUp}function nt(){let o=document.activeElement?.id,t=p.rows[w.row],e=st();u("he\
adline").textContent=t.headline,u("held").textContent=e?.held??"This report has no picture of it. The notes below say why.";for(let s of["controls","panels","hi\
nt","legend"])u(s).hidden=!e;ut(w.row,w.sort),mt(t),e&&(Ct(e),dt(e,w.hidden,At),Tt(e)),o&&document.getElementById(o)?.focus({preventScroll:!0})}function gt(o,t){
let e=O(o,p.rows[w.row]);return S(w.view??o.view,t,e&&I[0].plot?.holds(e)?e:void 0)}function It(){let o={"zoom-in":e=>gt(e,1.6),"zoom-out":e=>gt(e,.625),"close-\
up":({closeUp:e})=>e&&y(e),fit:()=>null,whole:()=>Z};for(let[e,s]of Object.entries(o))u(e).addEventListener("click",()=>et(s(st()),F));u("compare").addEventListener(
"click",()=>W({compare:!w.compare}));let t=u("pair");t.addEventListener("change",()=>W({pair:t.value.split(",").map(Number),view:null})),u("observations").addEventListener(
"click",({target:e})=>{let s=e.closest("[data-sort], [data-row]"),{sort:n,row:i}=s instanceof HTMLElement?s.dataset:{};n&&Lt(n),i&&X(Number(i))}),u("observation\
s").addEventListener("keydown",e=>{let s=e.target.closest("tbody tr"),n={ArrowDown:s?.nextElementSibling,ArrowUp:s?.previousElementSibling}[e.key];n instanceof HTMLElement&&
(e.preventDefault(),X(Number(n.dataset.row)),u(`row-${w.row}`).focus({preventScroll:!0}))}),addEventListener("resize",V),addEventListener("hashchange",()=>{w=J(),
nt(),Y(w.row)})}document.title=p.title;u("title").textContent=p.title;u("note").textContent=p.note;u("classes").replaceChildren(...p.classes.map((o,t)=>C(t)));u(
"omissions").replaceChildren(...p.omissions.map(o=>a("li",{},[o])));u("left-out").hidden=p.omissions.length===0;It();nt();Y(w.row);V();
</script> </body> </html>
)page";
// clang-format on

}  // namespace explore::detail
