#pragma once

// Generated from report/ by `npm run embed`. Do not edit.

#include <string_view>

namespace explore::detail {

// clang-format off
inline constexpr std::string_view page_before_data = R"page(<!doctype html> <html lang="en">
<head> <meta charset="utf-8" /> <meta name="viewport" content="width=device-width, initial-scale=1" /> <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:" /> <title>EXPLORE</title> <link rel="icon" href="data:," /> 
<style>
:root{--ink: #1b2430;--soft: #55606e;--line: #dde2e8;--accent: #1d5fb0;--chosen: #e6effa;color-scheme:light}*{box-sizing:border-box}[hidden]{display:none!important}
:focus-visible{outline:2px solid var(--accent);outline-offset:1px}body{margin:0 auto;max-width:1560px;padding:0 16px 24px;background:#f3f5f8;color:var(--ink);font:14px/1.4
Helvetica,Arial,Liberation Sans,sans-serif;overflow-wrap:anywhere}header{display:flex;flex-wrap:wrap;align-items:baseline;gap:2px 14px;padding:16px 2px 12px}.brand{
color:var(--accent);font-size:13px;font-weight:700;letter-spacing:.14em}h1{margin:0;font-size:20px}h2{margin:0;font-size:16px}p{margin:4px 0 0;color:var(--soft);
font-size:12.5px}ul{margin:6px 0 0;padding-left:18px}button,select{color:inherit;font:inherit;cursor:pointer}main{display:grid;grid-template-columns:minmax(0,1fr);
gap:12px}section{padding:14px 16px;border:1px solid var(--line);border-radius:8px;background:#fff}@media(min-width:900px){main{grid-template-columns:minmax(0,1fr)
340px}#choice,#numbers,#left-out{grid-column:1 / -1}}@media(min-width:1340px){main{grid-template-columns:384px minmax(0,1fr) 340px}#choice{grid-column:1}}@media not (min-width:500px){
body{padding:0 6px 12px}section{padding:12px 10px}}table{width:100%;border-collapse:collapse;font-size:13px;font-variant-numeric:tabular-nums}th,td{text-align:right;font-weight:400}th:first-child{text-align:left}
section :is(th,td){padding:5px 10px;border-bottom:1px solid var(--line);white-space:nowrap}thead th{font-weight:700}#observations thead th{position:sticky;top:0;
background:#fff}#choice{display:flex;flex-direction:column}#list{position:relative;max-height:232px;margin:8px -8px 0;overflow:auto}#observations{font-size:12.5px}
#observations :is(th,td){padding:5px 4px}#observations :is(th,td):nth-child(2){text-align:left}#observations button{padding:0;border:0;background:none}#observations
tbody th{padding-left:8px}#observations tbody tr{cursor:pointer}#observations tbody tr:hover{background:#f3f5f8}#observations tbody tr[aria-current]{background:var(--chosen);
box-shadow:inset 3px 0 var(--accent)}#observations .class span{max-width:104px;font-size:12px}[aria-sort]{color:var(--accent)}[aria-sort=ascending] button:after{
content:"\2191"}[aria-sort=descending] button:after{content:"\2193"}.wrong{margin-left:3px;font-weight:700}.differs{color:#8f3300}.class{display:inline-flex;align-items:center;
gap:5px;max-width:100%;vertical-align:middle}.class span{overflow:hidden;text-overflow:ellipsis;white-space:nowrap}.wide{margin:8px 0;overflow-x:auto;background:linear-gradient(to
left,#fff 50%,#fff0) right / 48px 100% no-repeat local,linear-gradient(to left,#1b243040,#fff0) right / 14px 100% no-repeat scroll}#verdict{color:var(--ink);font-size:14px}
#methods tbody th{max-width:280px;overflow:hidden;text-overflow:ellipsis}#methods td.long{min-width:200px;white-space:normal}#methods tfoot td{min-width:96px;border:0;
color:var(--soft);font-size:12px;vertical-align:top;white-space:pre}mark{padding:2px 5px;border-radius:4px;background:var(--chosen);color:inherit;font-weight:700}
td mark{margin-right:-5px}mark.differs{background:#ffe7cf}@media(min-width:1340px){#list{flex:1 1 0;min-height:230px;max-height:none}}#controls{display:flex;flex-wrap:wrap;gap:6px 8px;margin:10px 0 8px;font-size:13px}#controls :is(button,select){height:30px;padding:0 8px;border:1px solid #bfc7d1;
border-radius:6px;background:#fff;white-space:nowrap}#controls button:hover{background:#f3f5f8}#controls button[aria-pressed=true]{border-color:var(--accent);background:var(--accent);
color:#fff}#compare{margin-left:auto}#pair{flex:1 1 100%;min-width:0;text-overflow:ellipsis}.group{display:flex;gap:3px}#panels{max-width:max(560px,100vh - 240px);
margin:0 auto}#panels.compared{display:grid;grid-template-columns:repeat(auto-fill,minmax(270px,1fr));gap:8px 4px;max-width:none}figure{min-width:0;margin:0}figcaption{
padding-left:30px;font-size:13px;font-weight:700;text-align:center}svg{stroke-linecap:round;stroke-linejoin:round}.plot{overflow:hidden;cursor:crosshair;touch-action:pan-y
pinch-zoom;-webkit-user-select:none;user-select:none}.plot.on-row{cursor:pointer}.plot>svg{display:block;pointer-events:none}.frame{position:relative}.inset{position:absolute;
padding:2px 4px 4px;border:0;border-radius:4px;background:#fff;color:var(--soft);font-size:11px;line-height:17px;text-align:left;white-space:nowrap;cursor:zoom-in}
.inset>svg{display:block;outline:1px solid var(--soft)}.label path{stroke-width:.7}.axes :is(rect,path){fill:none;stroke:var(--soft)}.axes text{fill:var(--ink);
font-size:12px;text-anchor:middle}.axes .tick.y{text-anchor:end}.axes .name{font-size:13px}.label{font-size:11.5px;text-anchor:middle}.label rect{fill:#fff;opacity:.88}
.label.area{paint-order:stroke;stroke:#fff9;stroke-width:3;font-weight:700}.other circle{fill:#fff;fill-opacity:.7;stroke:var(--soft)}.plot:focus-visible .crosshair{
stroke:var(--accent);stroke-width:2}#readout{position:fixed;z-index:1;width:max-content;max-width:min(380px,100vw - 8px);padding:8px 10px;border:1px solid var(--line);
border-radius:6px;background:#fff;box-shadow:0 4px 16px #1b243030;font-size:12.5px;pointer-events:none}#readout table{font-size:12px}#readout td{padding-left:12px}
#readout .winner>*{font-weight:700}#readout var{color:var(--soft)}#classes{display:flex;flex-wrap:wrap;gap:4px 12px;padding-bottom:10px;border-bottom:1px solid var(--line);
font-size:12.5px}#keys{padding:0;columns:270px;list-style:none}#keys li{break-inside:avoid}#keys li>*{display:grid;grid-template-columns:14px 30px minmax(0,1fr);
align-items:start;gap:7px;padding:4px 0;color:var(--soft);font-size:12px;line-height:1.3}#keys label{cursor:pointer}#keys input{margin:3px 0 0;accent-color:var(--accent)}
#keys strong{display:block;color:var(--ink);font-size:12.5px}.swatch{flex:none}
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
var d=JSON.parse(document.getElementById("report")?.textContent??""),et=new WeakMap;function S(r){let t=et.get(r);if(t)return t;let e=r.regions,s=0,n=l=>{let h=0;
for(let u=0;u<l;++u)h=h*64+e.charCodeAt(s++)-63+(e[s-1]===">"?30:0);return h},o=new DataView(new ArrayBuffer(4)),i=()=>(o.setUint32(0,n(4)*256),o.getFloat32(0)),
c=[];for(;s<e.length;){let l=d.classes.map(()=>[i(),i(),i()]),h=[];for(;e[s]!==" ";)h.push(n(3)/(64**3-1));++s,c.push({outline:h,scores:l})}return et.set(r,c),c}
function j(r,[t,e]){let s=!1;for(let n of r)for(let o=0,i=n.length-2;o<n.length;i=o,o+=2){let c=(e-n[o+1])/(n[i+1]-n[o+1]);n[o+1]>e!=n[i+1]>e&&t<n[o]+c*(n[i]-n[o])&&
(s=!s)}return s}function T({window:[r,t]},e,s){return r[e]+s*(t[e]-r[e])}function X({window:[r,t]},e,s){return(s-r[e])/(t[e]-r[e])}function O(r,t){let[e,s]=r.pair.
map((n,o)=>X(r,o,t.x[n]??NaN));return Number.isNaN(e+s)?null:[e,s]}function b(r,t){return String(Number(r.toPrecision(Math.min(Math.max(t,1),17)))).replace(/^-/,
"\u2212")}function st(r,t,e){for(let[s,n]of Object.entries(t))n!==!1&&r.setAttribute(s,String(n));for(let s of e)r.append(s);return r}function a(r,t={},e=[]){return st(document.
createElement(r),t,e)}function g(r,t={},e=[]){return st(document.createElementNS("http://www.w3.org/2000/svg",r),t,e)}function f(r){return document.getElementById(
r)}function M(r,t={}){let{path:e,attributes:s}=d.glyphs[r];return g("path",{...s,d:e,...t})}function D(r,t){let e={class:"swatch",width:t,height:20,viewBox:`${-t/
2} -10 ${t} 20`};return g("svg",{...e,"aria-hidden":!0},r.map(s=>M(s)))}function N(r){let{name:t,area:e,dot:s}=d.classes[r];return a("span",{class:"class",title:t},
[D([e,s],20),a("span",{},[t])])}var W=class{constructor(t,e,s,n=!1){this.bare=n,this.picture=t,this.view=e,this.width=s,this.rows=this.ticks(1,Math.min(9,s/55)),this.left=n?0:30+7*Math.max(2,...this.
rows.map(({text:o})=>o.length)),this.top=n?0:6,this.side=n?s:Math.max(s-this.left-12,60),this.height=n?s:this.top+this.side+44,this.shrink=Math.min(1,this.side/
520),this.taken=[]}pixel([t,e]){let[s,n,o]=this.view;return[(t-s)/o*this.side,(1-(e-n)/o)*this.side]}place([t,e]){let[s,n,o]=this.view;return[s+(t-this.left)/this.
side*o,n+(1-(e-this.top)/this.side)*o]}holds(t){return this.pixel(t).every(e=>e>=0&&e<=this.side)}ticks(t,e){let[s,n]=[0,this.view[2]].map(h=>T(this.picture,t,this.
view[t]+h)),o=Math.max((n-s)/e,this.picture.whole[t]?1:0),i=10**Math.floor(Math.log10(o)),c=i*([1,2,5].find(h=>h*i>=o)??10),l=Math.floor(Math.log10(Math.max(Math.
abs(s),Math.abs(n),i)/i))+2;return Array.from({length:e+1},(h,u)=>(Math.ceil(s/c)+u)*c).filter(h=>h<=n).map(h=>({share:(h-s)/(n-s),text:b(h,l)}))}path(t,e){let s="";
for(let n of t){for(let o=0;o<n.length;o+=2){let[i,c]=this.pixel([n[o],n[o+1]]);s+=`${o===0?"M":" "}${i.toFixed(2)} ${c.toFixed(2)}`}e&&(s+="Z")}return s}moveTo(t){
return`translate(${this.pixel(t).map(e=>e.toFixed(2))})`}mark([t,e,...s]){let{path:n,attributes:o}=d.glyphs[e],i=t==="shap"?` scale(${this.shrink})`:"";return n?
M(e,{transform:this.moveTo(s[0])+i,"data-layer":t}):M(e,{d:this.path(s,o.fill!=="none"),"data-layer":t})}dot(t,e,s=[]){let n=O(this.picture,t);if(!n||!this.holds(
n))return[];let o=this.side<350?" scale(0.72)":"",i=[...s,M(d.classes[t.shown].dot)];return t.shown!==t.predicted&&i.push(M(d.styles.wrong)),[g("g",{...e,transform:this.
moveTo(n)+o},i)]}data(){let{picture:t}=this,e=this.side/this.view[2]/d.spacing,s=new Set;return d.data.map((n,o)=>({dot:n,level:Number(t.nearness[o])})).sort((n,o)=>o.
level-n.level).filter(({dot:n})=>{if(d.spacing===0)return!0;let o=O(t,n)?.map(i=>Math.round(i*e)).join();return!s.has(o)&&s.add(o)}).reverse().flatMap(({dot:n,level:o})=>this.
dot(n,{"data-layer":"data",opacity:d.opacities[o]}))}isInOneClass([t,e,s,n]){let o=[0,.5,1].flatMap(i=>[0,1].map(c=>this.place([this.left+t+i*s,this.top+e+c*n])));
return this.picture.areas.some(i=>o.every(c=>j(i,c)))}label({layer:t,lines:e,colour:s,size:[n,o],places:i,area:c,clearance:l}){for(let[h,u,p,m,x,v,C]of i){let[U,
R]=this.pixel([h,u]),[I,Q]=[n/2-p*(n/2+x),o/2+m*(o/2+x)],[k,$]=[U+this.shrink*v-I,R-this.shrink*C-Q];if(!(Math.min(k,$,this.side-k-n,this.side-$-o)>=0&&this.taken.
every(([E,B,ut,ft])=>k>=E+ut||E>=k+n||$>=B+ft||B>=$+o))||c&&!this.isInOneClass([k,$,n,o]))continue;this.taken.push([k,$,n,o]);let lt=c?[]:[g("rect",{width:n,height:o,
rx:3})],tt=Math.hypot(p,m),ht=[x,l/tt].map(E=>`${I+E*p} ${Q-E*m}`),dt=x*tt>15?[g("path",{d:`M${ht.join(" ")}`,stroke:s})]:[],pt=e.map((E,B)=>g("text",{x:n/2,y:13+
14*B,fill:s},[E]));return[g("g",{...{class:c?"label area":"label","data-layer":t},transform:`translate(${k} ${$})`},[...lt,...dt,...pt])]}return[]}labels(t){let e=this.
picture.labels.filter(({layer:o})=>!this.bare&&t(o)),s=this.side/this.view[2]<400/this.picture.view[2],n=new Set(e.map(({layer:o})=>o).filter(Boolean)).size>1;return e.
filter(({layer:o,area:i})=>!s||i||o!==""&&!n).flatMap(o=>this.label(o))}axes(){let{side:t}=this,e=Math.max(...this.ticks(0,9).map(({text:n})=>n.length)),s=n=>{let o=[
...d.features[this.picture.pair[n]]],i=Math.floor(t/7.2);return o.length>i?`${o.slice(0,i-1).join("")}\u2026`:o.join("")};return g("g",{class:"axes"},[g("rect",
{width:t,height:t}),...this.ticks(0,Math.max(2,Math.min(9,t/(7*e+24)))).flatMap(({share:n,text:o})=>[g("path",{d:`M${n*t} ${t}v5`}),g("text",{class:"tick x",x:n*
t,y:t+18},[o])]),...this.rows.flatMap(({share:n,text:o})=>[g("path",{d:`M0 ${(1-n)*t}h-5`}),g("text",{class:"tick y",x:-8,y:(1-n)*t+4},[o])]),g("text",{class:"n\
ame x",x:t/2,y:t+38},[s(0)]),g("text",{class:"name y",x:-t/2,y:13-this.left,transform:"rotate(-90)"},[s(1)])])}draw(t,e){let{picture:s,side:n}=this,o=p=>p.filter(
([m])=>e(m)).map(m=>this.mark(m)),i=s.areas.map((p,m)=>M(d.classes[m].area,{d:this.path(p,!0),"data-layer":"classes"})),c=e("regions")?S(s).map(({outline:p})=>p):
null,l=c&&M(d.styles.region,{d:this.path(c,!0),"data-layer":"regions"}),h=(e("others")?d.rows:[]).flatMap((p,m)=>p===t?[]:this.dot(p,{class:"other","data-row":m},
[g("circle",{r:7.5})])),u=g("svg",{width:n,height:n},[...i,...l?[l]:[],...o(s.ground),...e("data")?this.data():[],...h,...o(s.marks),...this.labels(e),g("path",
{class:"crosshair",d:`M${n/2-9} ${n/2}h18m-9-9v18`})]);return this.bare?u:g("svg",{width:this.width,height:this.height,"aria-hidden":!0},[g("g",{transform:`tran\
slate(${this.left} ${this.top})`},[u,this.axes()])])}};function mt(r){return r.map((s,n)=>({value:s,unit:[" x"," y",""][n]})).filter(({value:s})=>s!==0).map(({value:s,unit:n})=>`${s<0?"\u2212":"+"} ${b(Math.abs(s),4)}${n}`).
join(" ").replace(/^\+ /,"").replace(/^− /,"\u2212")||"0"}function nt(r,t,e){let s=t.map((m,x)=>{let v=T(r,x,m);if(r.whole[x])return b(Math.round(v),16);let C=(T(
r,x,e)-T(r,x,0))/500;return b(v,Math.ceil(Math.log10(Math.abs(v)/C+1))+1)}),n=r.pair.map((m,x)=>a("div",{},[a("var",{},["xy"[x]]),` ${d.features[m]} = ${s[x]}`])),
[o,i]=s.map((m,x)=>X(r,x,Number(m.replace("\u2212","-")))),c=[o,i],l=r.areas.findIndex(m=>j(m,c));if(l<0)return[a("strong",{},["Outside the computed slice"]),...n];
let h=a("strong",{},["Predicted ",N(l)]),u=S(r).find(({outline:m})=>j([m],c));if(!u)return[h,...n,a("p",{},["This region's formula is left out to save space."])];
let p=u.scores.map((m,x)=>a("tr",{class:x===l&&"winner"},[a("th",{},[d.classes[x].name]),a("td",{},[mt(m)])]));return[h,...n,a("p",{},["Scores in this linear re\
gion:"]),a("table",{},p)]}var wt=.004,Y=[-.025,-.025,1.05];function y([r,t,e]){let s=Math.min(Math.max(e,wt),Y[2]),n=o=>Math.min(Math.max(o,-s/2),1-s/2);return[n(r),n(t),s]}function L([r,
t,e],s,n=[r+e/2,t+e/2]){let o=y([r,t,e/s])[2]/e;return y([n[0]+(r-n[0])*o,n[1]+(t-n[1])*o,e*o])}function V(){let r=new URLSearchParams(location.hash.slice(1)),t=c=>r.
get(c)?.split(",").map(Number)??[],e=d.rows.map(({distance:c})=>c??1/0),s=d.rows.findIndex(({name:c})=>c===r.get("select")),[n,o,i]=t("view");return{row:s>=0?s:
e.indexOf(Math.min(...e)),pair:t("pair"),hidden:new Set((r.get("hide")??"regions").split(",").filter(Boolean)),compare:r.has("compare"),sort:r.get("sort")??"dis\
tance",view:Number.isFinite(n+o+i)?y([n,o,i]):null}}function K({row:r,pair:t,hidden:e,compare:s,sort:n,view:o}){let i=new URLSearchParams({select:d.rows[r].name});
return t.length>0&&i.set("pair",t.join()),[...e].join()!=="regions"&&i.set("hide",[...e].join()),s&&i.set("compare","1"),n!=="distance"&&i.set("sort",n),o&&i.set(
"view",o.map(c=>c.toFixed(6)).join()),`#${i.toString().replaceAll("%2C",",")}`}var z=class{constructor(t,e,s){this.shows=e,this.actions=s,this.plot=void 0,this.drag=null;let n=`${t||"The slice"}. Arrow keys pan, plus and minus zoom, and 0 \
resets.`;this.surface=a("div",{class:"plot",tabindex:0,role:"application","aria-label":n}),this.inset=a("button",{class:"inset",title:"Zoom to this close-up",tabindex:-1});
let o=a("div",{class:"frame"},[this.surface,this.inset]);this.element=a("figure",{},[...t?[a("figcaption",{},[t])]:[],o]),this.surface.addEventListener("pointer\
down",i=>this.press(i)),this.surface.addEventListener("pointermove",i=>this.move(i)),this.surface.addEventListener("pointerup",i=>this.release(i)),this.surface.
addEventListener("pointercancel",()=>this.drag=null),this.surface.addEventListener("wheel",i=>this.roll(i),{passive:!1}),this.surface.addEventListener("keydown",
i=>this.type(i)),this.surface.addEventListener("blur",()=>this.read(null)),this.surface.addEventListener("pointerleave",i=>i.pointerType==="touch"||this.read(null))}draw(t,e,s){
this.row=t,this.plot=new W(e,s,this.surface.clientWidth),this.drawInset(t,this.plot),this.surface.replaceChildren(this.plot.draw(t,this.shows))}drawInset(t,{picture:e,
view:s,left:n,top:o,side:i,taken:c}){let{closeUp:l,inset:h}=e,u=["nearest","counterfactual","featurewise"].some(this.shows);if(this.inset.hidden=!l||s!==e.view||
!u,!l||this.inset.hidden)return;let p=Math.round(Math.min(Math.max(.28*i,88),160)),[m,x]=[p+8,p+23],[v,C]=[h[0]?i-m-6:6,h[1]?6:i-x-6];c.push([v,C,m,x]),Object.assign(
this.inset.style,{left:`${n+v}px`,top:`${o+C}px`});let U=I=>!["shap","data","others"].includes(I)&&this.shows(I),R=b(s[2]/l[2]*p/i,2);this.inset.replaceChildren(
`Close-up, \xD7${R}`,new W(e,l,p,!0).draw(t,U)),this.inset.onclick=()=>this.actions.look(y(l))}pixelOf(t){let{left:e,top:s}=this.surface.getBoundingClientRect();
return[t.clientX-e,t.clientY-s]}rowAt(t){let{plot:e}=this;if(!e||!this.shows("others"))return-1;let s=d.rows.map(o=>{let i=o===this.row?null:O(e.picture,o),[c,l]=i&&
e.holds(i)?e.pixel(i):[1/0,0];return Math.hypot(c+e.left-t[0],l+e.top-t[1])}),n=Math.min(...s);return n<10?s.indexOf(n):-1}read(t){let{plot:e}=this,s=f("readout");
if(s.hidden=!e||!t||!e.holds(e.place(t)),!e||!t||s.hidden)return;let n=d.rows[this.rowAt(t)];this.surface.classList.toggle("on-row",!!n);let o=n?[a("strong",{},
[n.headline]),a("p",{},["Click to select it."])]:nt(e.picture,e.place(t),e.view[2]);s.replaceChildren(...o);let{left:i,top:c}=this.surface.getBoundingClientRect(),
l=(h,u,p)=>`${Math.max(4,h+u+20>p?h-u-16:h+16)}px`;s.style.left=l(i+t[0],s.offsetWidth,document.documentElement.clientWidth),s.style.top=l(c+t[1],s.offsetHeight,
innerHeight)}press(t){!this.plot||t.button!==0||(this.drag={start:this.pixelOf(t),view:this.plot.view,moved:!1},this.surface.setPointerCapture(t.pointerId))}move(t){
let{drag:e,plot:s}=this,n=this.pixelOf(t);if(!e||!s)return this.read(n);let[o,i]=n.map((u,p)=>u-e.start[p]);if(e.moved||=Math.hypot(o,i)>4,!e.moved)return;let[c,
l,h]=e.view;this.read(null),this.actions.look(y([c-o*h/s.side,l+i*h/s.side,h]))}release(t){let e=this.drag?.moved===!1;if(this.drag=null,!e)return;let s=this.rowAt(
this.pixelOf(t));s>=0&&this.actions.select(s),this.read(s>=0?null:this.pixelOf(t))}roll(t){let e=this.plot?.place(this.pixelOf(t));if(!e||!this.plot?.holds(e))return;
t.preventDefault();let s=t.deltaMode===WheelEvent.DOM_DELTA_PIXEL?t.deltaY:40*t.deltaY;this.actions.look(L(this.plot.view,Math.exp(-s/400),e)),this.read(this.pixelOf(
t))}type(t){if(!this.plot||t.ctrlKey||t.metaKey||t.altKey)return;let{view:e}=this.plot,[s,n,o]=e,i=o/(t.shiftKey?100:10),c={ArrowLeft:[s-i,n,o],ArrowRight:[s+i,
n,o],ArrowDown:[s,n-i,o],ArrowUp:[s,n+i,o],"+":L(e,1.5),"=":L(e,1.5),"-":L(e,1/1.5),0:null};t.key==="Escape"&&this.read(null);let l=c[t.key];l!==void 0&&(t.preventDefault(),
this.actions.look(l&&y(l)),this.read([this.plot.left+this.plot.side/2,this.plot.top+this.plot.side/2]))}};var gt=28;function F(r){return[...new Set(r.columns.flatMap(({leading:t})=>t??[]))]}var q=[{id:"name",title:"Name",hint:"In the order given",key:(r,t)=>t},{id:"\
class",title:"Predicted",hint:"The model's class; \xD7 if wrong",key:r=>r.predicted},{id:"distance",title:"Distance",hint:"To the nearest boundary",key:r=>r.distance},
{id:"stays",title:"Stays",hint:"The class's share of the neighbourhood",key:r=>r.stays},{id:"agree",title:"Agree",hint:"The methods lead with one feature",key:r=>-F(
r).length}];function ot(r,t){let e=t.startsWith("-"),s=q.find(({id:i})=>i===t.replace("-",""))??q[0],n=q.map(({id:i,title:c,hint:l})=>a("th",{scope:"col","aria-\
sort":i===s.id&&(e?"descending":"ascending")},[a("button",{id:`sort-${i}`,"data-sort":i===t?`-${i}`:i,title:l},[c])])),o=d.rows.map((i,c)=>({row:i,index:c,key:s.
key(i,c)??Number.MAX_VALUE})).sort((i,c)=>e?c.key-i.key:i.key-c.key).map(({row:i,index:c})=>{let l=i.shown!==i.predicted,h=`Wrong: it is really ${d.classes[i.shown].
name}`,u=l?[a("span",{class:"wrong",role:"img",title:h},["\xD7"])]:[],p=c===r;return a("tr",{"data-row":c,"aria-current":p},[a("th",{scope:"row"},[a("button",{id:`\
row-${c}`,tabindex:p?0:-1},[i.name])]),a("td",{},[N(i.predicted),...u]),a("td",{},[i.distanceText]),a("td",{},[i.staysText]),F(i).length>1?a("td",{class:"differ\
s"},["no"]):a("td",{},["yes"])])});f("observations").replaceChildren(a("thead",{},[a("tr",{},n)]),a("tbody",{},o))}function it(r){let{columns:t}=r,[e,...s]=F(r),
n=l=>t.flatMap(({leading:h,title:u})=>h===l?u:[]).join(", ");f("verdict").textContent=e===void 0?"No method names a leading feature.":s.length===0?`The methods \
agree that ${d.features[e]} matters most.`:`The methods disagree on the leading feature: ${F(r).map(l=>`${d.features[l]} (${n(l)})`).join("; ")}.`;let o=["Featu\
re","Value",...t.map(({title:l})=>l)],i=d.features.map((l,h)=>a("tr",{},[a("th",{scope:"row"},[l]),a("td",{},[r.values[h]]),...t.map(({cells:u,leading:p})=>{if(p!==
h)return a("td",{class:u[h].length>gt&&"long"},[u[h]]);let m=a("mark",{class:h!==e&&"differs"},[h===e?"":"\u2260 ",u[h]]);return a("td",{},[m])})])),c=t.map(({summary:l})=>a(
"td",{},[l]));f("methods").replaceChildren(a("thead",{},[a("tr",{},o.map(l=>a("th",{scope:"col"},[l])))]),a("tbody",{},i),a("tfoot",{},[a("tr",{},[a("td",{colspan:2}),
...c])]))}var rt=["nearest","featurewise","neighbourhood","counterfactual","anchor","rule","shap","lime"],w=V(),A=[],at=0;function G(){let{pictures:r}=d.rows[w.row];return r.
find(({pair:t})=>t.join()===w.pair.join())??r[0]}function _(){let r=G();if(r)for(let t of A)t.draw(d.rows[w.row],r,w.view??r.view)}function Z(r){w.view=r,_(),clearTimeout(
at),at=window.setTimeout(()=>history.replaceState(null,"",K(w)),150)}function P(r){w={...w,...r},history["row"in r?"pushState":"replaceState"](null,"",K(w)),J()}
function H(r){r!==w.row&&P({row:r,view:null})}function xt(r){let t=S(r).length,e=r.keys.map(s=>{let{layer:n,title:o,text:i,swatch:c}=d.keys[s];if(n==="others"&&
d.rows.length<2)return"";let l=n==="regions"&&t<r.regionCount,h=a("span",{},[a("strong",{},[o]),l?`${i} Only the ${t} nearest are in this file.`:i]);if(n==="")return a(
"li",{},[a("div",{},[a("span"),D(c,30),h])]);let u=a("input",{type:"checkbox",id:`show-${n}`,checked:!w.hidden.has(n)});return u.addEventListener("change",()=>{
let p=new Set(w.hidden);p.delete(n)||p.add(n),P({hidden:p})}),a("li",{},[a("label",{},[u,D(c,30),h])])});f("keys").replaceChildren(...e)}function yt(r){let t=s=>!w.
hidden.has(s),e=r.keys.map(s=>d.keys[s]).filter(({layer:s})=>w.compare&&rt.includes(s)&&t(s));A=e.map(({layer:s,title:n})=>{let o=i=>rt.includes(i)?i===s:i!=="o\
thers"&&t(i);return new z(n,o,{look:Z,select:H})}),A.length===0&&(A=[new z("",t,{look:Z,select:H})]),f("panels").className=e.length>1?"compared":"",f("panels").
replaceChildren(...A.map(({element:s})=>s)),_()}function vt(r){let t=d.rows[w.row].pictures.map(({pair:e})=>a("option",{value:e.join(),selected:e===r.pair},[e.map(
s=>d.features[s]).join(" \xD7 ")]));f("pair").replaceChildren(...t),f("compare").setAttribute("aria-pressed",String(w.compare)),f("close-up").hidden=!r.closeUp}
function J(){let r=document.activeElement?.id,t=d.rows[w.row],e=G();f("headline").textContent=t.headline,f("held").textContent=e?.held??"This report has no pict\
ure of it. The notes below say why.";for(let i of["controls","panels","hint","legend"])f(i).hidden=!e;ot(w.row,w.sort),it(t),e&&(vt(e),xt(e),yt(e)),r&&document.
getElementById(r)?.focus({preventScroll:!0});let s=f("list"),n=f(`row-${w.row}`).closest("tr"),o=n.offsetTop-2*n.offsetHeight;s.scrollTop=Math.min(o,Math.max(s.
scrollTop,o+4*n.offsetHeight-s.clientHeight))}function ct(r,t){let e=O(r,d.rows[w.row]);return L(w.view??r.view,t,e&&A[0].plot?.holds(e)?e:void 0)}function bt(){
let r={"zoom-in":e=>ct(e,1.6),"zoom-out":e=>ct(e,.625),"close-up":({closeUp:e})=>e&&y(e),fit:()=>null,whole:()=>Y};for(let[e,s]of Object.entries(r))f(e).addEventListener(
"click",()=>Z(s(G())));f("compare").addEventListener("click",()=>P({compare:!w.compare}));let t=f("pair");t.addEventListener("change",()=>P({pair:t.value.split(
",").map(Number),view:null})),f("observations").addEventListener("click",({target:e})=>{let s=e.closest("[data-sort], [data-row]"),{sort:n,row:o}=s instanceof HTMLElement?
s.dataset:{};n&&P({sort:n}),o&&H(Number(o))}),f("observations").addEventListener("keydown",e=>{let s=e.target.closest("tbody tr"),n={ArrowDown:s?.nextElementSibling,
ArrowUp:s?.previousElementSibling}[e.key];n instanceof HTMLElement&&(e.preventDefault(),H(Number(n.dataset.row)),f(`row-${w.row}`).focus({preventScroll:!0}))}),
addEventListener("resize",_),addEventListener("hashchange",()=>{w=V(),J()})}document.title=d.title;f("title").textContent=d.title;f("note").textContent=d.note;f(
"classes").replaceChildren(...d.classes.map((r,t)=>N(t)));f("omissions").replaceChildren(...d.omissions.map(r=>a("li",{},[r])));f("left-out").hidden=d.omissions.
length===0;bt();J();_();
</script> </body> </html>
)page";
// clang-format on

}  // namespace explore::detail
