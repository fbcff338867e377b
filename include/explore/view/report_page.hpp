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
#methods tbody th{max-width:280px;overflow:hidden;text-overflow:ellipsis}#methods tfoot td{min-width:96px;border:0;color:var(--soft);font-size:12px;vertical-align:top;
white-space:pre}mark{padding:2px 5px;border-radius:4px;background:var(--chosen);color:inherit;font-weight:700}td mark{margin-right:-5px}mark.differs{background:#ffe7cf}
@media(min-width:1340px){#list{flex:1 1 0;min-height:230px;max-height:none}}#controls{display:flex;flex-wrap:wrap;gap:6px 8px;margin:10px 0 8px;font-size:13px}#controls :is(button,select){height:30px;padding:0 8px;border:1px solid #bfc7d1;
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
var h=JSON.parse(document.getElementById("report")?.textContent??""),tt=new WeakMap;function L(r){let t=tt.get(r);if(t)return t;let e=r.regions,s=0,n=a=>{let d=0;
for(let f=0;f<a;++f)d=d*64+e.charCodeAt(s++)-63+(e[s-1]===">"?30:0);return d},o=new DataView(new ArrayBuffer(4)),i=()=>(o.setUint32(0,n(4)*256),o.getFloat32(0)),
c=[];for(;s<e.length;){let a=h.classes.map(()=>[i(),i(),i()]),d=[];for(;e[s]!==" ";)d.push(n(3)/(64**3-1));++s,c.push({outline:d,scores:a})}return tt.set(r,c),c}
function N(r,[t,e]){let s=!1;for(let n of r)for(let o=0,i=n.length-2;o<n.length;i=o,o+=2){let c=(e-n[o+1])/(n[i+1]-n[o+1]);n[o+1]>e!=n[i+1]>e&&t<n[o]+c*(n[i]-n[o])&&
(s=!s)}return s}function C({window:[r,t]},e,s){return r[e]+s*(t[e]-r[e])}function $({pair:r,window:[t,e]},s){let[n,o]=r.map((i,c)=>((s.x[i]??NaN)-t[c])/(e[c]-t[c]));
return Number.isNaN(n+o)?null:[n,o]}function E(r,t){return String(Number(r.toPrecision(Math.min(Math.max(t,1),17)))).replace(/^-/,"\u2212")}function et(r,t,e){for(let[s,n]of Object.entries(t))n!==!1&&r.setAttribute(s,String(n));for(let s of e)r.append(s);return r}function l(r,t={},e=[]){return et(document.
createElement(r),t,e)}function w(r,t={},e=[]){return et(document.createElementNS("http://www.w3.org/2000/svg",r),t,e)}function u(r){return document.getElementById(
r)}function y(r,t={}){let{path:e,attributes:s}=h.glyphs[r];return w("path",{...s,d:e,...t})}function D(r,t){let e={class:"swatch",width:t,height:20,viewBox:`${-t/
2} -10 ${t} 20`};return w("svg",{...e,"aria-hidden":!0},r.map(s=>y(s)))}function T(r){let{name:t,area:e,dot:s}=h.classes[r];return l("span",{class:"class",title:t},
[D([e,s],20),l("span",{},[t])])}var I=class{constructor(t,e,s,n=!1){this.bare=n,this.picture=t,this.view=e,this.width=s,this.rows=this.ticks(1,Math.min(9,s/55)),this.left=n?0:30+7*Math.max(2,...this.
rows.map(({text:o})=>o.length)),this.top=n?0:6,this.side=n?s:Math.max(s-this.left-12,60),this.height=n?s:this.top+this.side+44,this.shrink=Math.min(1,this.side/
520),this.taken=[]}pixel([t,e]){let[s,n,o]=this.view;return[(t-s)/o*this.side,(1-(e-n)/o)*this.side]}place([t,e]){let[s,n,o]=this.view;return[s+(t-this.left)/this.
side*o,n+(1-(e-this.top)/this.side)*o]}holds(t){return this.pixel(t).every(e=>e>=0&&e<=this.side)}ticks(t,e){let[s,n]=[0,this.view[2]].map(a=>C(this.picture,t,this.
view[t]+a)),o=10**Math.floor(Math.log10((n-s)/e)),i=o*([1,2,5].find(a=>a*o*e>=n-s)??10),c=Math.floor(Math.log10(Math.max(Math.abs(s),Math.abs(n))/o))+2;return Array.
from({length:e+1},(a,d)=>(Math.ceil(s/i)+d)*i).filter(a=>a<=n).map(a=>({share:(a-s)/(n-s),text:E(a,c)}))}path(t,e){let s="";for(let n of t){for(let o=0;o<n.length;o+=
2){let[i,c]=this.pixel([n[o],n[o+1]]);s+=`${o===0?"M":" "}${i.toFixed(2)} ${c.toFixed(2)}`}e&&(s+="Z")}return s}moveTo(t){return`translate(${this.pixel(t).map(e=>e.
toFixed(2))})`}mark([t,e,...s]){let{path:n,attributes:o}=h.glyphs[e],i=t==="shap"?` scale(${this.shrink})`:"";return n?y(e,{transform:this.moveTo(s[0])+i,"data-\
layer":t}):y(e,{d:this.path(s,o.fill!=="none"),"data-layer":t})}dot(t,e,s=[]){let n=$(this.picture,t);if(!n||!this.holds(n))return[];let o=this.side<350?" scale\
(0.72)":"",i=[...s,y(h.classes[t.shown].dot)];return t.shown!==t.predicted&&i.push(y(h.styles.wrong)),[w("g",{...e,transform:this.moveTo(n)+o},i)]}data(){let{picture:t}=this,
e=this.side/this.view[2]/h.spacing,s=new Set;return h.data.map((n,o)=>({dot:n,level:Number(t.nearness[o])})).sort((n,o)=>o.level-n.level).filter(({dot:n})=>{if(h.
spacing===0)return!0;let o=$(t,n)?.map(i=>Math.round(i*e)).join();return!s.has(o)&&s.add(o)}).reverse().flatMap(({dot:n,level:o})=>this.dot(n,{"data-layer":"dat\
a",opacity:h.opacities[o]}))}isInOneClass([t,e,s,n]){let o=[0,.5,1].flatMap(i=>[0,1].map(c=>this.place([this.left+t+i*s,this.top+e+c*n])));return this.picture.areas.
some(i=>o.every(c=>N(i,c)))}label({layer:t,lines:e,colour:s,size:[n,o],places:i,area:c,clearance:a}){for(let[d,f,p,g,v,z,P]of i){let[R,X]=this.pixel([d,f]),[A,G]=[
n/2-p*(n/2+v),o/2+g*(o/2+v)],[b,k]=[R+this.shrink*z-A,X-this.shrink*P-G];if(!(Math.min(b,k,this.side-b-n,this.side-k-o)>=0&&this.taken.every(([M,B,pt,ut])=>b>=M+
pt||M>=b+n||k>=B+ut||B>=k+o))||c&&!this.isInOneClass([b,k,n,o]))continue;this.taken.push([b,k,n,o]);let ct=c?[]:[w("rect",{width:n,height:o,rx:3})],Q=Math.hypot(
p,g),lt=[v,a/Q].map(M=>`${A+M*p} ${G-M*g}`),ht=v*Q>15?[w("path",{d:`M${lt.join(" ")}`,stroke:s})]:[],dt=e.map((M,B)=>w("text",{x:n/2,y:13+14*B,fill:s},[M]));return[
w("g",{...{class:c?"label area":"label","data-layer":t},transform:`translate(${b} ${k})`},[...ct,...ht,...dt])]}return[]}labels(t){let e=this.picture.labels.filter(
({layer:o})=>!this.bare&&t(o)),s=this.side/this.view[2]<400/this.picture.view[2],n=new Set(e.map(({layer:o})=>o).filter(Boolean)).size>1;return e.filter(({layer:o,
area:i})=>!s||i||o!==""&&!n).flatMap(o=>this.label(o))}axes(){let{side:t}=this,e=Math.max(...this.ticks(0,9).map(({text:n})=>n.length)),s=n=>{let o=[...h.features[this.
picture.pair[n]]],i=Math.floor(t/7.2);return o.length>i?`${o.slice(0,i-1).join("")}\u2026`:o.join("")};return w("g",{class:"axes"},[w("rect",{width:t,height:t}),
...this.ticks(0,Math.max(2,Math.min(9,t/(7*e+24)))).flatMap(({share:n,text:o})=>[w("path",{d:`M${n*t} ${t}v5`}),w("text",{class:"tick x",x:n*t,y:t+18},[o])]),...this.
rows.flatMap(({share:n,text:o})=>[w("path",{d:`M0 ${(1-n)*t}h-5`}),w("text",{class:"tick y",x:-8,y:(1-n)*t+4},[o])]),w("text",{class:"name x",x:t/2,y:t+38},[s(0)]),
w("text",{class:"name y",x:-t/2,y:13-this.left,transform:"rotate(-90)"},[s(1)])])}draw(t,e){let{picture:s,side:n}=this,o=p=>p.filter(([g])=>e(g)).map(g=>this.mark(
g)),i=s.areas.map((p,g)=>y(h.classes[g].area,{d:this.path(p,!0),"data-layer":"classes"})),c=e("regions")?L(s).map(({outline:p})=>p):null,a=c&&y(h.styles.region,
{d:this.path(c,!0),"data-layer":"regions"}),d=(e("others")?h.rows:[]).flatMap((p,g)=>p===t?[]:this.dot(p,{class:"other","data-row":g},[w("circle",{r:7.5})])),f=w(
"svg",{width:n,height:n},[...i,...a?[a]:[],...o(s.ground),...e("data")?this.data():[],...d,...o(s.marks),...this.labels(e),w("path",{class:"crosshair",d:`M${n/2-
9} ${n/2}h18m-9-9v18`})]);return this.bare?f:w("svg",{width:this.width,height:this.height,"aria-hidden":!0},[w("g",{transform:`translate(${this.left} ${this.top}\
)`},[f,this.axes()])])}};function ft(r){return r.map((s,n)=>({value:s,unit:[" x"," y",""][n]})).filter(({value:s})=>s!==0).map(({value:s,unit:n})=>`${s<0?"\u2212":"+"} ${E(Math.abs(s),4)}${n}`).
join(" ").replace(/^\+ /,"").replace(/^− /,"\u2212")||"0"}function st(r,t,e){let s=r.pair.map((a,d)=>{let f=C(r,d,t[d]),p=(C(r,d,e)-C(r,d,0))/500,g=Math.ceil(
Math.log10(Math.abs(f)/p+1))+1;return l("div",{},[l("var",{},["xy"[d]]),` ${h.features[a]} = ${E(f,g)}`])}),n=r.areas.findIndex(a=>N(a,t));if(n<0)return[l("stro\
ng",{},["Outside the computed slice"]),...s];let o=l("strong",{},["Predicted ",T(n)]),i=L(r).find(({outline:a})=>N([a],t));if(!i)return[o,...s,l("p",{},["This r\
egion's formula is left out to save space."])];let c=i.scores.map((a,d)=>l("tr",{class:d===n&&"winner"},[l("th",{},[h.classes[d].name]),l("td",{},[ft(a)])]));return[
o,...s,l("p",{},["Scores in this linear region:"]),l("table",{},c)]}var mt=.004,Y=[-.025,-.025,1.05];function x([r,t,e]){let s=Math.min(Math.max(e,mt),Y[2]),n=o=>Math.min(Math.max(o,-s/2),1-s/2);return[n(r),n(t),s]}function O([r,
t,e],s,n=[r+e/2,t+e/2]){let o=x([r,t,e/s])[2]/e;return x([n[0]+(r-n[0])*o,n[1]+(t-n[1])*o,e*o])}function U(){let r=new URLSearchParams(location.hash.slice(1)),t=c=>r.
get(c)?.split(",").map(Number)??[],e=h.rows.map(({distance:c})=>c??1/0),s=h.rows.findIndex(({name:c})=>c===r.get("select")),[n,o,i]=t("view");return{row:s>=0?s:
e.indexOf(Math.min(...e)),pair:t("pair"),hidden:new Set((r.get("hide")??"regions").split(",").filter(Boolean)),compare:r.has("compare"),sort:r.get("sort")??"dis\
tance",view:Number.isFinite(n+o+i)?x([n,o,i]):null}}function V({row:r,pair:t,hidden:e,compare:s,sort:n,view:o}){let i=new URLSearchParams({select:h.rows[r].name});
return t.length>0&&i.set("pair",t.join()),[...e].join()!=="regions"&&i.set("hide",[...e].join()),s&&i.set("compare","1"),n!=="distance"&&i.set("sort",n),o&&i.set(
"view",o.map(c=>c.toFixed(6)).join()),`#${i.toString().replaceAll("%2C",",")}`}var j=class{constructor(t,e,s){this.shows=e,this.actions=s,this.plot=void 0,this.drag=null;let n=`${t||"The slice"}. Arrow keys pan, plus and minus zoom, and 0 \
resets.`;this.surface=l("div",{class:"plot",tabindex:0,role:"application","aria-label":n}),this.inset=l("button",{class:"inset",title:"Zoom to this close-up",tabindex:-1});
let o=l("div",{class:"frame"},[this.surface,this.inset]);this.element=l("figure",{},[...t?[l("figcaption",{},[t])]:[],o]),this.surface.addEventListener("pointer\
down",i=>this.press(i)),this.surface.addEventListener("pointermove",i=>this.move(i)),this.surface.addEventListener("pointerup",i=>this.release(i)),this.surface.
addEventListener("pointercancel",()=>this.drag=null),this.surface.addEventListener("wheel",i=>this.roll(i),{passive:!1}),this.surface.addEventListener("keydown",
i=>this.type(i)),this.surface.addEventListener("blur",()=>this.read(null)),this.surface.addEventListener("pointerleave",i=>i.pointerType==="touch"||this.read(null))}draw(t,e,s){
this.row=t,this.plot=new I(e,s,this.surface.clientWidth),this.drawInset(t,this.plot),this.surface.replaceChildren(this.plot.draw(t,this.shows))}drawInset(t,{picture:e,
view:s,left:n,top:o,side:i,taken:c}){let{closeUp:a,inset:d}=e,f=["nearest","counterfactual","featurewise"].some(this.shows);if(this.inset.hidden=!a||s!==e.view||
!f,!a||this.inset.hidden)return;let p=Math.round(Math.min(Math.max(.28*i,88),160)),[g,v]=[p+8,p+23],[z,P]=[d[0]?i-g-6:6,d[1]?6:i-v-6];c.push([z,P,g,v]),Object.assign(
this.inset.style,{left:`${n+z}px`,top:`${o+P}px`});let R=A=>!["shap","data","others"].includes(A)&&this.shows(A),X=E(s[2]/a[2]*p/i,2);this.inset.replaceChildren(
`Close-up, \xD7${X}`,new I(e,a,p,!0).draw(t,R)),this.inset.onclick=()=>this.actions.look(x(a))}pixelOf(t){let{left:e,top:s}=this.surface.getBoundingClientRect();
return[t.clientX-e,t.clientY-s]}rowAt(t){let{plot:e}=this;if(!e||!this.shows("others"))return-1;let s=h.rows.map(o=>{let i=o===this.row?null:$(e.picture,o),[c,a]=i&&
e.holds(i)?e.pixel(i):[1/0,0];return Math.hypot(c+e.left-t[0],a+e.top-t[1])}),n=Math.min(...s);return n<10?s.indexOf(n):-1}read(t){let{plot:e}=this,s=u("readout");
if(s.hidden=!e||!t||!e.holds(e.place(t)),!e||!t||s.hidden)return;let n=h.rows[this.rowAt(t)];this.surface.classList.toggle("on-row",!!n);let o=n?[l("strong",{},
[n.headline]),l("p",{},["Click to select it."])]:st(e.picture,e.place(t),e.view[2]);s.replaceChildren(...o);let{left:i,top:c}=this.surface.getBoundingClientRect(),
a=(d,f,p)=>`${Math.max(4,d+f+20>p?d-f-16:d+16)}px`;s.style.left=a(i+t[0],s.offsetWidth,document.documentElement.clientWidth),s.style.top=a(c+t[1],s.offsetHeight,
innerHeight)}press(t){!this.plot||t.button!==0||(this.drag={start:this.pixelOf(t),view:this.plot.view,moved:!1},this.surface.setPointerCapture(t.pointerId))}move(t){
let{drag:e,plot:s}=this,n=this.pixelOf(t);if(!e||!s)return this.read(n);let[o,i]=n.map((f,p)=>f-e.start[p]);if(e.moved||=Math.hypot(o,i)>4,!e.moved)return;let[c,
a,d]=e.view;this.read(null),this.actions.look(x([c-o*d/s.side,a+i*d/s.side,d]))}release(t){let e=this.drag?.moved===!1;if(this.drag=null,!e)return;let s=this.rowAt(
this.pixelOf(t));s>=0&&this.actions.select(s),this.read(s>=0?null:this.pixelOf(t))}roll(t){let e=this.plot?.place(this.pixelOf(t));if(!e||!this.plot?.holds(e))return;
t.preventDefault();let s=t.deltaMode===WheelEvent.DOM_DELTA_PIXEL?t.deltaY:40*t.deltaY;this.actions.look(O(this.plot.view,Math.exp(-s/400),e)),this.read(this.pixelOf(
t))}type(t){if(!this.plot||t.ctrlKey||t.metaKey||t.altKey)return;let{view:e}=this.plot,[s,n,o]=e,i=o/(t.shiftKey?100:10),c={ArrowLeft:[s-i,n,o],ArrowRight:[s+i,
n,o],ArrowDown:[s,n-i,o],ArrowUp:[s,n+i,o],"+":O(e,1.5),"=":O(e,1.5),"-":O(e,1/1.5),0:null};t.key==="Escape"&&this.read(null);let a=c[t.key];a!==void 0&&(t.preventDefault(),
this.actions.look(a&&x(a)),this.read([this.plot.left+this.plot.side/2,this.plot.top+this.plot.side/2]))}};function F(r){return[...new Set(r.columns.flatMap(({leading:t})=>t??[]))]}var K=[{id:"name",title:"Name",hint:"In the order given",key:(r,t)=>t},{id:"class",title:"\
Predicted",hint:"The model's class; \xD7 if wrong",key:r=>r.predicted},{id:"distance",title:"Distance",hint:"To the nearest boundary",key:r=>r.distance},{id:"st\
ays",title:"Stays",hint:"The class's share of the neighbourhood",key:r=>r.stays},{id:"agree",title:"Agree",hint:"The methods lead with one feature",key:r=>-F(r).
length}];function nt(r,t){let e=t.startsWith("-"),s=K.find(({id:i})=>i===t.replace("-",""))??K[0],n=K.map(({id:i,title:c,hint:a})=>l("th",{scope:"col","aria-sor\
t":i===s.id&&(e?"descending":"ascending")},[l("button",{id:`sort-${i}`,"data-sort":i===t?`-${i}`:i,title:a},[c])])),o=h.rows.map((i,c)=>({row:i,index:c,key:s.key(
i,c)??Number.MAX_VALUE})).sort((i,c)=>e?c.key-i.key:i.key-c.key).map(({row:i,index:c})=>{let a=i.shown!==i.predicted,d=`Wrong: it is really ${h.classes[i.shown].
name}`,f=a?[l("span",{class:"wrong",role:"img",title:d},["\xD7"])]:[],p=c===r;return l("tr",{"data-row":c,"aria-current":p},[l("th",{scope:"row"},[l("button",{id:`\
row-${c}`,tabindex:p?0:-1},[i.name])]),l("td",{},[T(i.predicted),...f]),l("td",{},[i.distanceText]),l("td",{},[i.staysText]),F(i).length>1?l("td",{class:"differ\
s"},["no"]):l("td",{},["yes"])])});u("observations").replaceChildren(l("thead",{},[l("tr",{},n)]),l("tbody",{},o))}function ot(r){let{columns:t}=r,[e,...s]=F(r),
n=a=>t.flatMap(({leading:d,title:f})=>d===a?f:[]).join(", ");u("verdict").textContent=e===void 0?"No method names a leading feature.":s.length===0?`The methods \
agree that ${h.features[e]} matters most.`:`The methods disagree on the leading feature: ${F(r).map(a=>`${h.features[a]} (${n(a)})`).join("; ")}.`;let o=["Featu\
re","Value",...t.map(({title:a})=>a)],i=h.features.map((a,d)=>l("tr",{},[l("th",{scope:"row"},[a]),l("td",{},[r.values[d]]),...t.map(({cells:f,leading:p})=>{if(p!==
d)return l("td",{},[f[d]]);let g=l("mark",{class:d!==e&&"differs"},[d===e?"":"\u2260 ",f[d]]);return l("td",{},[g])})])),c=t.map(({summary:a})=>l("td",{},[a]));
u("methods").replaceChildren(l("thead",{},[l("tr",{},o.map(a=>l("th",{scope:"col"},[a])))]),l("tbody",{},i),l("tfoot",{},[l("tr",{},[l("td",{colspan:2}),...c])]))}var it=["nearest","featurewise","neighbourhood","counterfactual","anchor","shap","lime"],m=U(),S=[],rt=0;function Z(){let{pictures:r}=h.rows[m.row];return r.find(
({pair:t})=>t.join()===m.pair.join())??r[0]}function _(){let r=Z();if(r)for(let t of S)t.draw(h.rows[m.row],r,m.view??r.view)}function q(r){m.view=r,_(),clearTimeout(
rt),rt=window.setTimeout(()=>history.replaceState(null,"",V(m)),150)}function W(r){m={...m,...r},history["row"in r?"pushState":"replaceState"](null,"",V(m)),J()}
function H(r){r!==m.row&&W({row:r,view:null})}function wt(r){let t=L(r).length,e=r.keys.map(s=>{let{layer:n,title:o,text:i,swatch:c}=h.keys[s];if(n==="others"&&
h.rows.length<2)return"";let a=n==="regions"&&t<r.regionCount,d=l("span",{},[l("strong",{},[o]),a?`${i} Only the ${t} nearest are in this file.`:i]);if(n==="")return l(
"li",{},[l("div",{},[l("span"),D(c,30),d])]);let f=l("input",{type:"checkbox",id:`show-${n}`,checked:!m.hidden.has(n)});return f.addEventListener("change",()=>{
let p=new Set(m.hidden);p.delete(n)||p.add(n),W({hidden:p})}),l("li",{},[l("label",{},[f,D(c,30),d])])});u("keys").replaceChildren(...e)}function gt(r){let t=s=>!m.
hidden.has(s),e=r.keys.map(s=>h.keys[s]).filter(({layer:s})=>m.compare&&it.includes(s)&&t(s));S=e.map(({layer:s,title:n})=>{let o=i=>it.includes(i)?i===s:i!=="o\
thers"&&t(i);return new j(n,o,{look:q,select:H})}),S.length===0&&(S=[new j("",t,{look:q,select:H})]),u("panels").className=e.length>1?"compared":"",u("panels").
replaceChildren(...S.map(({element:s})=>s)),_()}function xt(r){let t=h.rows[m.row].pictures.map(({pair:e})=>l("option",{value:e.join(),selected:e===r.pair},[e.map(
s=>h.features[s]).join(" \xD7 ")]));u("pair").replaceChildren(...t),u("compare").setAttribute("aria-pressed",String(m.compare)),u("close-up").hidden=!r.closeUp}
function J(){let r=document.activeElement?.id,t=h.rows[m.row],e=Z();u("headline").textContent=t.headline,u("held").textContent=e?.held??"This report has no pict\
ure of it. The notes below say why.";for(let i of["controls","panels","hint","legend"])u(i).hidden=!e;nt(m.row,m.sort),ot(t),e&&(xt(e),wt(e),gt(e)),r&&document.
getElementById(r)?.focus({preventScroll:!0});let s=u("list"),n=u(`row-${m.row}`).closest("tr"),o=n.offsetTop-2*n.offsetHeight;s.scrollTop=Math.min(o,Math.max(s.
scrollTop,o+4*n.offsetHeight-s.clientHeight))}function at(r,t){let e=$(r,h.rows[m.row]);return O(m.view??r.view,t,e&&S[0].plot?.holds(e)?e:void 0)}function yt(){
let r={"zoom-in":e=>at(e,1.6),"zoom-out":e=>at(e,.625),"close-up":({closeUp:e})=>e&&x(e),fit:()=>null,whole:()=>Y};for(let[e,s]of Object.entries(r))u(e).addEventListener(
"click",()=>q(s(Z())));u("compare").addEventListener("click",()=>W({compare:!m.compare}));let t=u("pair");t.addEventListener("change",()=>W({pair:t.value.split(
",").map(Number),view:null})),u("observations").addEventListener("click",({target:e})=>{let s=e.closest("[data-sort], [data-row]"),{sort:n,row:o}=s instanceof HTMLElement?
s.dataset:{};n&&W({sort:n}),o&&H(Number(o))}),u("observations").addEventListener("keydown",e=>{let s=e.target.closest("tbody tr"),n={ArrowDown:s?.nextElementSibling,
ArrowUp:s?.previousElementSibling}[e.key];n instanceof HTMLElement&&(e.preventDefault(),H(Number(n.dataset.row)),u(`row-${m.row}`).focus({preventScroll:!0}))}),
addEventListener("resize",_),addEventListener("hashchange",()=>{m=U(),J()})}document.title=h.title;u("title").textContent=h.title;u("note").textContent=h.note;u(
"classes").replaceChildren(...h.classes.map((r,t)=>T(t)));u("omissions").replaceChildren(...h.omissions.map(r=>l("li",{},[r])));u("left-out").hidden=h.omissions.
length===0;yt();J();_();
</script> </body> </html>
)page";
// clang-format on

}  // namespace explore::detail
